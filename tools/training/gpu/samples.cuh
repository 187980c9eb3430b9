// Turning stored games into positions to learn from, by the rules of src/train/sample.rs and target.rs.
#pragma once

#include "record.cuh"

#ifndef GAMES_PER_HELD_OUT
#define GAMES_PER_HELD_OUT 100
#endif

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
__global__ void unpack(const char* bytes, const u64* offsets, u32 games, Hindsight hindsight, Sample* samples,
                       u64 room, u64* counts) {
    if (warp_number() >= games) return;
    const char *header = bytes + offsets[warp_number()], *body = header + RECORD_HEADER;
    int length = little_endian(header + 4, 2), fen_length = u8(body[1]), plies = (length - 2 - fen_length) / 4;
    if (!is_whole(header)) {
        if (lane() == 0) atomicAdd(&counts[DAMAGED], 1ull);
        return;
    }
    const char* first = body + 2 + fen_length;
    auto score = [&](int ply) { return short(little_endian(first + 4 * min(ply, plies - 1) + 2, 2)); };
    Board board = read_start(header);
    if (board.men() <= ENDING_MEN) hindsight.result_share = fmaxf(hindsight.result_share, ENDING_RESULT_SHARE / 100.0f);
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

struct Samples {
    Buffer<Sample> all;
    u64 training, held_out;

    static u64 room_for(const Games& games) {
        require(games.plies > 0 && games.plies < 1u << 31, "expected some positions, and at most two billion");
        return games.plies;
    }

    Samples(const Games& games, Hindsight hindsight) : all(room_for(games)) {
        Buffer<char> bytes(games.bytes.data(), games.bytes.size());
        Buffer<u64> offsets(games.offsets), counts(COUNTS);
        launch(unpack, offsets.size, bytes.data, offsets.data, offsets.size, hindsight, all.data, all.size, counts.data);
        vector<u64> counted = counts.first(COUNTS);
        require(!counted[DAMAGED], to_string(counted[DAMAGED]) + " games are damaged");
        training = counted[TRAINING], held_out = counted[HELD_OUT];
        require(training && held_out, "the games are too few to train on");
    }
};
