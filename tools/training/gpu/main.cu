// Self-play and training on an NVIDIA GPU, with the files of halfmove-training. See docs/training-gpu.md.

#include "check.cuh"
#include "selfplay.cuh"
#include "train.cuh"

const char* USAGE = R"(expected one of these commands, shown with their defaults:
  selfplay NETWORK GAMES  --soft-nodes 1000 --seconds 600 --games 2000000 --seed 1
                          [--starts FILE --starts-share 20]
  match NETWORK NETWORK   --soft-nodes 1000 --seconds 600 --games 10000 --seed 1
  train GAMES... --output NETWORK [--from NETWORK] [--king-buckets LAYOUT]
                          --steps 50000 --seconds 86400 --rate 1000 --decay 100
                          --later-share 80 --result-share 0 --seed 1
  check                   compares this build with the test vectors
  inspect NETWORK         reads Shredder-FENs, and prints perft 3 and the value of each)";

int main(int count, char** words) {
    const std::map<string, void (*)(Arguments&)> commands = {
        {"selfplay", selfplay}, {"match", match}, {"train", train}, {"check", check_vectors}, {"inspect", inspect}};
    try {
        require(count > 1 && commands.contains(words[1]), USAGE);
        Arguments arguments(words + 2);
        launch(fill_tables, 2);
        commands.at(words[1])(arguments);
    } catch (const std::exception& error) {
        fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
}
