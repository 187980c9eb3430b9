// The network's shape and file, as in docs/training.md.
#pragma once

#include <algorithm>
#include <cstring>

#include "board.cuh"
#include "host.cuh"

#ifndef WIDTH
#define WIDTH 512
#endif
static_assert(WIDTH % 256 == 0 && WIDTH <= 1024, "each lane takes neurons eight at a time");

constexpr int BIAS_ROW = 768, OUTPUT_ROWS = BIAS_ROW + 1, STAGES = 8, BALANCE_TERMS = 6;
constexpr int ROWS = OUTPUT_ROWS + 2 * STAGES, BALANCES = ROWS * WIDTH;
constexpr int WEIGHTS = BALANCES + STAGES * BALANCE_TERMS;
constexpr int ACTIVATION_ONE = 255, OUTPUT_UNIT = 3, MAX_INPUT_WEIGHT = 504, MAX_OUTPUT_WEIGHT = 128;

// The input that this lane's man turns on in a side's view.
__device__ inline int input(Board board, int viewer) {
    int flips = viewer * 56 ^ (board.king(viewer) & 4 ? 7 : 0);
    return 64 * (6 * (own_side() != viewer) + board.man.kind()) + (board.man.square() ^ flips);
}

__device__ inline int stage(Board board) { return u32(board.men() - 1) / 4; }

// What this lane's man adds to the balance term of its kind. The mover's king stands for the move.
__device__ inline int balance_share(Board board) {
    return !board.man.is_alive() ? 0 : board.is_mover() ? 1 : board.man.kind() == KING ? 0 : -1;
}

const string NETWORK_MARK("halfmove net\1\0", 14);

// Overwrites the first neurons of `weights` with those of a file, which may be narrower.
inline void read_network(const string& path, vector<short>& weights) {
    string bytes;
    append_file(path, bytes);
    require(bytes.size() >= 20 && bytes.starts_with(NETWORK_MARK), path + " is no network of format 1");
    size_t width = little_endian(&bytes[14], 2), length = 2 * (ROWS * width + WEIGHTS - BALANCES);
    require(width <= WIDTH, path + " is wider than this build's " + to_string(WIDTH));
    require(bytes.size() == 20 + length && crc32(&bytes[20], length) == little_endian(&bytes[16], 4),
            path + " is damaged");
    for (int row = 0; row <= ROWS; row++) {
        size_t count = row < ROWS ? width : WEIGHTS - BALANCES;
        memcpy(&weights[row * WIDTH], &bytes[20 + 2 * row * width], 2 * count);
    }
}

inline void write_network(const string& path, const vector<short>& weights) {
    string bytes = NETWORK_MARK, body(reinterpret_cast<const char*>(weights.data()), 2 * WEIGHTS);
    append_little_endian(bytes, WIDTH, 2);
    append_little_endian(bytes, crc32(body.data(), body.size()), 4);
    write_file(path, bytes + body);
}
