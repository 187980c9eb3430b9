// The engine's evaluation, to the last unit, with the neurons spread over the lanes.
#pragma once

#include "weights.cuh"

constexpr int MAX_EVAL = 15000;
// A lane reads a row in this many pieces of eight neurons.
constexpr int PIECES = WIDTH / 256;
// After the network's own rows comes one of zeros, for captured men.
constexpr int ZERO_ROW = ROWS;
// Added to both halves of a sum, so that neither borrows from the other.
constexpr u32 HALF_OFFSETS = 0x80008000;

struct alignas(16) Pairs {
    u32 words[4];
};

struct Network {
    // In the hidden layer a word is 65,536 times one weight plus another, so one addition adds both.
    Pairs rows[BUCKETS * PLANE_ROWS][PIECES][32];
    int balances[OUTPUT_BUCKETS][8];
    KingBuckets buckets;

    void load(const Weights& weights) {
        const vector<short>& planes = weights.planes;
        u32* words = reinterpret_cast<u32*>(rows);
        for (int at = 0; at < BUCKETS * PLANE; at += 2) {
            int row = at % PLANE / WIDTH;
            words[at / 2] = row == ZERO_ROW ? 0 : planes[at + 1] * 65536 + (row < OUTPUT_ROWS ? planes[at] : u16(planes[at]));
        }
        for (int at = 0; at < WEIGHTS - BALANCES; at++) balances[at / BALANCE_TERMS][at % BALANCE_TERMS] = planes[BALANCES + at];
        buckets = weights.buckets;
    }
};

// The sums of the position evaluated last. The next one differs from it in a few lanes, or in all
// when a king has changed wing or bucket: there is no Finny table here.
struct Evaluator {
    Pairs sums[2][PIECES][32];
    u16 features[2][32];
    const Network* network;

    __device__ void use(const Network* chosen) {
        store_once(network, chosen);
        features[0][lane()] = features[1][lane()] = ZERO_ROW;
        for (int piece = 0; piece < PIECES; piece++) {
            Pairs biases = network->rows[BIAS_ROW][piece][lane()];
            for (u32& word : biases.words) word += HALF_OFFSETS;
            sums[0][piece][lane()] = sums[1][piece][lane()] = biases;
        }
    }

    // This lane's part of what one perspective adds to the output.
    __device__ int look(Board board, int viewer, int output_row) {
        int wanted = feature(board, viewer);
        if constexpr (BUCKETS > 1) wanted += PLANE_ROWS * network->buckets.of(board.king(viewer), viewer);
        if (!board.man.is_alive()) wanted = ZERO_ROW;
        int held = features[viewer][lane()];
        features[viewer][lane()] = wanted;
        Pairs own[PIECES];
        for (int piece = 0; piece < PIECES; piece++) own[piece] = sums[viewer][piece][lane()];
        for (u32 changed = lanes_where(wanted != held); changed; changed &= changed - 1) {
            u32 rows = of_lane(__ffs(changed) - 1, wanted << 16 | held);
            for (int piece = 0; piece < PIECES; piece++) {
                Pairs put = read(rows >> 16, piece), lifted = read(rows & 0xffff, piece);
                for (int at = 0; at < 4; at++) own[piece].words[at] += put.words[at] - lifted.words[at];
            }
        }
        int part = 0;
        for (int piece = 0; piece < PIECES; piece++) {
            sums[viewer][piece][lane()] = own[piece];
            Pairs outputs = read(output_row, piece);
            for (int at = 0; at < 4; at++) {
                u32 clipped = __vimin_s16x2_relu(own[piece].words[at] ^ HALF_OFFSETS, ACTIVATION_ONE * 0x10001);
                int low = clipped & 0xffff, high = clipped >> 16, weights = outputs.words[at];
                part += low * low * short(weights) + high * high * (weights >> 16);
            }
        }
        return part;
    }

    __device__ Pairs read(int row, int piece) const {
        uint4 words = __ldg(reinterpret_cast<const uint4*>(&network->rows[row][piece][lane()]));
        return {words.x, words.y, words.z, words.w};
    }

    // The network's own value for the mover. The total would wrap beyond a value of 99,000.
    __device__ int output(Board board) {
        int set = output_bucket(board), part = 0;
#pragma unroll 1
        for (int viewer = 0; viewer < 2; viewer++) {
            part += look(board, viewer, OUTPUT_ROWS + 2 * set + (viewer != board.turn));
        }
        int balance = total(balance_share(board) * __ldg(&network->balances[set][board.man.kind()]));
        return total(part) / (ACTIVATION_ONE * ACTIVATION_ONE / OUTPUT_UNIT) + balance;
    }
};

__device__ inline bool is_wrong_corner(Board board, int strong) {
    u32 pawns = board.lanes_with(PAWN), ours = lanes_of(strong);
    int square = board.man.square(), kind = board.man.kind(), king = board.king(!strong);
    int file = king % 8 < 4 ? 0 : 7, rank = strong ? 0 : 7;
    if (!pawns || pawns & ~ours || abs(king % 8 - file) > 1 || abs(king / 8 - rank) > 1) return false;
    bool is_idle = kind == PAWN ? square % 8 == file : kind == BISHOP && (square + square / 8 + file + rank) % 2;
    return !(lanes_where(board.man.is_alive() && kind != KING && !is_idle) & ours);
}

// The rules of crates/engine/src/eval/endgame.rs, without which short searches would not mate.
__device__ inline int adjust_ending(Board board, int lead) {
    int strong = lead > 0 ? board.turn : !board.turn, kind = board.man.kind();
    u32 pawns = board.lanes_with(PAWN), ours = lanes_of(strong);
    if (is_wrong_corner(board, strong)) return lead / 16;
    if (pawns & ours && lanes_where(board.man.is_alive() && kind != KING) & ~ours) return lead;
    int points = 0x95330 >> 4 * kind & 15, own_points = total(own_side() == strong ? points : 0);
    bool two_knights = own_points == 6 && __popc(board.lanes_with(KNIGHT) & ours) == 2;
    if (!(pawns & ours) && (2 * own_points < total(points) + 4 || two_knights)) {
        return own_points < 5 ? lead / 16 : lead / 5;
    }
    if (own_points < 5 || pawns & ~ours || !lead) return lead;
    if (own_points == 6 && !pawns) lead = lead > 0 ? 400 : -400;
    int file = board.king(!strong) % 8, rank = board.king(!strong) / 8, hunter = board.king(strong);
    int remoteness = abs(2 * file - 7) + abs(2 * rank - 7), square = board.man.square();
    u32 bishops = board.lanes_with(BISHOP) & ours;
    if (own_points == 6 && __popc(bishops) == 1) {
        bool is_dark = bishops & lanes_where((square + square / 8) % 2 == 0);
        remoteness = 5 * abs(is_dark ? file + rank - 7 : file - rank);
    }
    int cornering = 200 + 10 * remoteness + 20 * (7 - max(abs(file - hunter % 8), abs(rank - hunter / 8)));
    return lead > 0 ? lead + cornering : lead - cornering;
}
