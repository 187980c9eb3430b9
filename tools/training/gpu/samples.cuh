// Turning stored games into positions to learn from, as src/train/sample.rs and target.rs do.
#pragma once

#include "record.cuh"

// A lead of this much multiplies the odds by e.
constexpr float SCALE = 190;
constexpr int GAMES_PER_HELD_OUT = 100, LARGEST_SCORE = 2500;

struct Sample {
    Man men[32];
    int turn;
    // The mover's expected points.
    float target;
};

struct Hindsight {
    float later_share, result_share;
};

__device__ inline float expectation(float lead) { return 1 / (1 + __expf(-lead / SCALE)); }

enum Count { TRAINING, HELD_OUT, DAMAGED, COUNTS };

// A warp for each game. Training samples fill `samples` from the front, and held-out ones from the back.
__global__ void unpack(const char* bytes, const u64* starts, u32 games, Hindsight hindsight, Sample* samples,
                       u64 room, u64* counts) {
    if (warp_number() >= games) return;
    const char *header = bytes + starts[warp_number()], *body = header + RECORD_HEADER;
    int length = little_endian(header + 4, 2), fen_length = u8(body[1]), plies = (length - 2 - fen_length) / 4;
    if (crc32(body, length, crc32(header + 3, 1)) != little_endian(header + 6, 4)) {
        if (lane() == 0) atomicAdd(&counts[DAMAGED], 1ull);
        return;
    }
    const char* first = body + 2 + fen_length;
    auto score = [&](int ply) { return short(little_endian(first + 4 * min(ply, plies - 1) + 2, 2)); };
    Board board = read_fen(body + 2, fen_length);
    Count set = board.key() % GAMES_PER_HELD_OUT ? TRAINING : HELD_OUT;
    float result = body[0] / 2.0f;
    for (int ply = 0; ply < plies; ply++) {
        Move move = little_endian(first + 4 * ply, 2) & 0x7fff;
        if (!board.in_check && board.is_quiet(move) && abs(score(ply)) <= LARGEST_SCORE) {
            // Each later score counts a share of the one before, and the result stands for all that are missing.
            float surprise = 0;
            for (int ahead = lane(); ply + ahead < plies && ahead < 128; ahead += 32) {
                float weight = (1 - hindsight.later_share) * powf(hindsight.later_share, ahead);
                surprise += weight * (expectation(score(ply + ahead)) - result);
            }
            float white = result + (1 - hindsight.result_share) * total(surprise);
            u64 number = of_lane(0, lane() ? 0 : atomicAdd(&counts[set], 1ull));
            Sample& sample = samples[set == TRAINING ? number : room - 1 - number];
            sample.men[lane()] = board.man;
            if (lane() == 0) sample.turn = board.turn, sample.target = board.turn ? 1 - white : white;
        }
        board = board.play(move);
    }
}

// Whole files of games, and where each game starts.
struct Games {
    string bytes;
    vector<u64> starts;
    u64 plies = 0;

    explicit Games(const vector<string>& paths) {
        for (const string& path : paths) {
            size_t at = bytes.size();
            append_file(path, bytes);
            while (at < bytes.size()) {
                size_t left = bytes.size() - at, length = left < RECORD_HEADER ? 0 : little_endian(&bytes[at + 4], 2);
                if (length < 2 || RECORD_HEADER + length > left || bytes.compare(at, 4, RECORD_MARK)) {
                    require(false, path + " is damaged, or holds no games of format 1");
                }
                starts.push_back(at);
                plies += std::max<long>(long(length) - 2 - u8(bytes[at + RECORD_HEADER + 1]), 0) / 4;
                at += RECORD_HEADER + length;
            }
        }
        require(plies > 0 && plies < 1u << 31, "expected some positions, and at most two billion");
    }
};

struct Samples {
    Buffer<Sample> all;
    u64 training, held_out;

    Samples(const Games& games, Hindsight hindsight) : all(games.plies) {
        Buffer<char> bytes(games.bytes.data(), games.bytes.size());
        Buffer<u64> starts(games.starts), counts(COUNTS);
        launch(unpack, starts.size, bytes.data, starts.data, starts.size, hindsight, all.data, all.size, counts.data);
        vector<u64> counted = counts.first(COUNTS);
        require(!counted[DAMAGED], to_string(counted[DAMAGED]) + " games are damaged");
        training = counted[TRAINING], held_out = counted[HELD_OUT];
        require(training && held_out, "the games are too few to train on");
    }
};
