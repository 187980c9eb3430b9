// The `selfplay` and `match` commands: a game on each warp, adjudicated by the numbers of src/play.rs.
#pragma once

#include <cmath>

#include "record.cuh"
#include "search.cuh"

// The fastest on an H100: with more, each has too few registers.
constexpr int WARPS_IN_PROCESSOR = 20;

struct Run {
    // In a match, the first has White in the even games. Each has its own table.
    const Network* networks;
    bool is_match;
    u32 seed, soft_nodes, seconds, game_count;
    // Records whose first positions are used in turn, for this percentage of the games.
    const char* starts;
    const u64* start_offsets;
    u32 start_count, start_share;
    Game* games;
    Entry* tables;
    // Games begun, and nodes searched.
    u64* counts;
};

__device__ inline u64 nanoseconds() {
#ifdef __CUDACC__
    u64 time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
#else
    return emulator::nanoseconds();
#endif
}

// The files of the king, the queen, and two each of rooks, bishops and knights, four bits apiece.
__device__ inline u32 back_rank(Random& random, bool shuffled) {
    u32 files = 0x61527034;
    auto file = [&](int number) { return files >> 4 * number & 7; };
    while (shuffled) {
#pragma unroll 1
        for (int a = 1; a < 8; a++) {
            int b = random.below(a + 1);
            u32 both = file(a) ^ file(b);
            files ^= both << 4 * a ^ both << 4 * b;
        }
        if ((file(2) < file(0)) != (file(3) < file(0)) && (file(4) ^ file(5)) & 1) break;
    }
    return files;
}

// Illegal if a random move was.
__device__ inline Board random_opening(Random& random) {
    bool shuffled = random.below(10) == 0;
    u32 white = back_rank(random, shuffled), black = back_rank(random, shuffled);
    int number = lane() % 16, kind = number < 8 ? 0x11223345 >> 4 * number & 7 : PAWN;
    int square = number < 8 ? (own_side() ? black : white) >> 4 * number & 7 : number;
    Board board = {Man::on(square ^ 56 * own_side(), kind)};
    if (kind == ROOK) board.man.bits |= Man::MAY_CASTLE;
#pragma unroll 1
    for (int plies = 8 + random.below(2); plies && !board.is_illegal; plies--) {
        int count = list_moves(board, Sight(board), true, MEMORY.ordering.list);
        board = board.play(MEMORY.ordering.list[random.below(count)].move);
    }
    board.clock = 0;
    return board;
}

__device__ inline bool is_dead(Board board) {
    return board.men() <= 3 && !(board.lanes_with(PAWN) | board.lanes_with(ROOK) | board.lanes_with(QUEEN));
}

// Returns false if a random opening is lopsided. The first network says so and makes the first move, so that
// both games of a pair begin alike.
__device__ inline bool play_game(const Run& run, Board board, bool is_random, u32 number, u64 deadline) {
    Entry* tables = run.tables + 2ull * TABLE_ENTRIES * warp_number();
#pragma unroll 1
    for (int at = lane(); at < 2 * TABLE_ENTRIES; at += 32) tables[at] = {};
    MEMORY.ordering.forget();
    store_once(MEMORY.killers[0], 0);
    Game& game = run.games[number];
    game.men[lane()] = board.man;
    store_once(game.turn, board.turn);
    store_once(game.passed, board.passed);

    // An ending is played out.
    int win_score = board.men() <= ENDING_MEN ? UNDECIDED : WIN_SCORE;
    int length = 0, half_points = 1, lead_plies = 0, level_plies = 0;
    for (;; length++) {
        if (lanes_where(nanoseconds() > deadline)) return true;
        int player = run.is_match && length ? (board.turn + number) % 2 : 0;
        MEMORY.evaluator.use(run.networks + player);
        if (repetitions(board, length) >= 2 || is_dead(board) || length == MAX_GAME_PLIES) break;
        Search search = {tables + player * TABLE_ENTRIES, length};
        int score = search.deepen(board, run.soft_nodes) * (board.turn ? -1 : 1);
        Move move = search.root_move;
        if (lane() == 0) atomicAdd(&run.counts[1], u64(search.nodes));
        if (!length && ((is_random && abs(score) > OPENING_SCORE_LIMIT) || !move)) return false;
        if (!move && board.in_check) half_points = 2 * board.turn;
        if (!move || board.clock >= 100) break;
        lead_plies = score >= win_score ? max(lead_plies, 0) + 1 : score <= -win_score ? min(lead_plies, 0) - 1 : 0;
        level_plies = abs(score) <= DRAW_SCORE ? level_plies + 1 : 0;
        if (abs(lead_plies) > WIN_PLIES) half_points = 2 * (lead_plies > 0);
        if (abs(lead_plies) > WIN_PLIES || (level_plies > DRAW_PLIES && length >= DRAW_EARLIEST_PLY)) break;
        store_once(game.plies[length], Ply{move, short(score)});
        board = board.play(move);
    }
    store_once(game.half_points, half_points);
    store_once(game.length, length);
    return true;
}

__global__ __launch_bounds__(32, WARPS_IN_PROCESSOR) void play_games(Run run) {
    u64 deadline = nanoseconds() + run.seconds * 1'000'000'000ull;
    while (!lanes_where(nanoseconds() > deadline)) {
        u32 number = of_lane(0, lane() ? 0 : atomicAdd(&run.counts[0], 1ull));
        if (number >= run.game_count) return;
        Random random = {Random{u64(run.seed) << 32 | number >> run.is_match}.next()};
        u32 start = number * run.start_share / 100;
        bool is_random = start >= run.start_count || (number + 1) * run.start_share / 100 == start;
        for (;; is_random = true) {
            Board board = is_random ? random_opening(random) : read_start(run.starts + run.start_offsets[start]);
            if (!board.is_illegal && play_game(run, board, is_random, number, deadline)) break;
        }
    }
}

// The finished games and, with no length, those in hand when the time ran out.
inline vector<Game> play(Arguments& arguments, const vector<string>& paths, u32 games) {
    Run run = {};
    run.is_match = paths.size() == 2;
    run.seed = arguments.number("--seed", 1, 0, UINT32_MAX);
    run.soft_nodes = arguments.number("--soft-nodes", 1000, 1, 1'000'000);
    run.seconds = arguments.number("--seconds", 600, 1, 86'400);
    run.game_count = arguments.number("--games", games, 2, 10'000'000);
    string starts_path = run.is_match ? "" : arguments.text("--starts");
    if (!starts_path.empty()) run.start_share = arguments.number("--starts-share", 20, 0, 100);
    arguments.refuse_others();
    Games starts(starts_path.empty() ? vector<string>() : vector{starts_path});
    require(starts_path.empty() || !starts.offsets.empty(), starts_path + " holds no starts");
    for (u64 offset : starts.offsets) {
        if (!is_whole(&starts.bytes[offset])) require(false, starts_path + " is damaged");
    }
    run.start_count = starts.offsets.size();
    // So that neither buffer is empty.
    starts.bytes += '\0', starts.offsets.push_back(0);
    Buffer<char> start_bytes(starts.bytes.data(), starts.bytes.size());
    Buffer<u64> start_offsets(starts.offsets);
    run.starts = start_bytes.data, run.start_offsets = start_offsets.data;
    vector<Network> opened(paths.size());
    for (size_t at = 0; at < paths.size(); at++) {
        Weights weights;
        weights.read(paths[at]);
        opened[at].load(weights);
    }

    int processors;
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    size_t warps = processors * WARPS_IN_PROCESSOR;
    Buffer<Network> networks(opened);
    Buffer<Game> slots(run.game_count);
    Buffer<Entry> tables(2 * TABLE_ENTRIES * warps);
    Buffer<u64> counts(2);
    run.networks = networks.data, run.games = slots.data, run.tables = tables.data, run.counts = counts.data;
    auto start = std::chrono::steady_clock::now();
    launch(play_games, warps, run);
    vector<u64> counted = counts.first(2);
    double seconds = seconds_since(start);
    fprintf(stderr, "%.1f s, %.0f million nodes a second\n", seconds, counted[1] / seconds / 1e6);
    if (std::min<u64>(counted[0], run.game_count) * run.start_share / 100 > run.start_count) {
        fprintf(stderr, "warning: the starts ran out, and later games all had random openings\n");
    }
    return slots.first(std::min<u64>(counted[0], run.game_count));
}

inline void selfplay(Arguments& arguments) {
    require(arguments.words.size() == 2, "expected a network, and a file for the games");
    require_new(arguments.words[1]);
    string bytes;
    size_t games = 0, positions = 0;
    for (const Game& game : play(arguments, {arguments.words[0]}, 2'000'000)) {
        if (!game.length) continue;
        append_record(bytes, game);
        games++, positions += game.length;
    }
    write_file(arguments.words[1], bytes);
    printf("%zu games, %zu positions\n", games, positions);
}

inline void match(Arguments& arguments) {
    require(arguments.words.size() == 2, "expected two networks");
    vector<Game> games = play(arguments, arguments.words, 10'000);
    double pairs = 0, sum = 0, squares = 0;
    for (size_t at = 0; at + 1 < games.size(); at += 2) {
        if (!games[at].length || !games[at + 1].length) continue;
        double share = (games[at].half_points + 2 - games[at + 1].half_points) / 4.0;
        pairs++, sum += share, squares += share * share;
    }
    require(pairs > 0, "no pair of games was finished");
    double mean = sum / pairs, error = 1.96 * sqrt((squares / pairs - mean * mean) / pairs);
    auto elo = [](double share) { return 400 * log10(share / (1 - share)); };
    printf("%+.0f ± %.0f Elo in %.0f games\n", elo(mean), (elo(mean + error) - elo(mean - error)) / 2, 2 * pairs);
}
