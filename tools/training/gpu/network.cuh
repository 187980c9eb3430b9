// The network's rows and features. Its constants come from crates/network, through generated.cuh.
#pragma once

#include "board.cuh"
#include "generated.cuh"
#include "host.cuh"

#ifndef WIDTH
#define WIDTH 512
#endif
static_assert(WIDTH % 256 == 0 && WIDTH <= MAX_WIDTH, "each lane takes neurons eight at a time");
// The most king buckets that this build holds. With one, none of their work is done.
#ifndef BUCKETS
#define BUCKETS 1
#endif
static_assert(1 <= BUCKETS && BUCKETS <= MAX_KING_BUCKETS);

// Each king bucket has a plane of rows that begins with its features. The first plane goes on with
// all the other weights, and so is a whole network without king buckets.
constexpr int BIAS_ROW = FEATURES, OUTPUT_ROWS = BIAS_ROW + 1, ROWS = OUTPUT_ROWS + 2 * OUTPUT_BUCKETS;
constexpr int BALANCES = ROWS * WIDTH, WEIGHTS = BALANCES + OUTPUT_BUCKETS * BALANCE_TERMS;
constexpr int PLANE_ROWS = ROWS + 1, PLANE = PLANE_ROWS * WIDTH;

struct KingBuckets {
    // For a1 to d1, a2 to d2, and so on.
    u8 layout[32] = {};
    int count = 1;

    bool operator==(const KingBuckets&) const = default;

    __device__ int of(int king, int viewer) const {
        return layout[(king / 8 ^ 7 * viewer) * 4 + min(king % 8, 7 - king % 8)];
    }
};

// The feature that this lane's man turns on in a side's perspective, within its king bucket.
__device__ inline int feature(Board board, int viewer) {
    int flips = viewer * 56 ^ (board.king(viewer) & 4 ? 7 : 0);
    return 64 * (6 * (own_side() != viewer) + board.man.kind()) + (board.man.square() ^ flips);
}

__device__ inline int output_bucket(Board board) { return u32(board.men() - 1) / 4; }

// What this lane's man adds to the balance term of its kind. The mover's king stands for the move.
__device__ inline int balance_share(Board board) {
    return !board.man.is_alive() ? 0 : board.is_mover() ? 1 : board.man.kind() == KING ? 0 : -1;
}
