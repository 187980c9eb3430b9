// The rules, with one man in each lane: White's in lanes 0 to 15 and Black's in the rest, kings first.
// A vote among the lanes then says who attacks a square.
#pragma once

#include "warp.cuh"

enum Kind { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, CAPTURED };
enum Tag { PLAIN = 1, CASTLING, EN_PASSANT, PROMOTION };

// As in the game format; zero is no move.
using Move = u16;
__device__ inline Move make_move(int from, int to, int tag) { return from | to << 6 | tag << 12; }
__device__ inline int origin(Move move) { return move & 63; }
__device__ inline int target(Move move) { return move >> 6 & 63; }
__device__ inline int tag(Move move) { return move >> 12; }
// A pawn, unless the move promotes.
__device__ inline int promoted_kind(Move move) { return max(tag(move) - PROMOTION + KNIGHT, 0); }
__device__ inline u64 bit(int square) { return 1ull << square; }

// The squares attacked on an empty board, by side, kind and square.
__device__ u64 REACH[2][CAPTURED + 1][64];
// The rank, the file and both diagonals through a square, without it.
__device__ u64 LINES[4][64];
__device__ u64 BETWEEN[64][64];

// One thread for each square.
__global__ void fill_tables() {
    int from = 32 * warp_number() + lane();
    for (int to = 0; to < 64; to++) {
        int right = to % 8 - from % 8, up = to / 8 - from / 8, distance = max(abs(right), abs(up));
        if (!distance) continue;
        int line = !up ? 0 : !right ? 1 : right == up ? 2 : right == -up ? 3 : -1;
        if (line >= 0) {
            LINES[line][from] |= bit(to);
            int step = (to - from) / distance;
            for (int square = from + step; square != to; square += step) BETWEEN[from][to] |= bit(square);
        }
        for (int side = 0; side < 2; side++) {
            bool reaches[] = {abs(right) == 1 && up == 1 - 2 * side, abs(right * up) == 2, line >= 2,
                              line == 0 || line == 1, line >= 0, distance == 1};
            for (int kind = PAWN; kind <= KING; kind++) REACH[side][kind][from] |= u64(reaches[kind]) << to;
        }
    }
}

struct Man {
    // Bits 0 to 5 hold the square. Bit 6 takes a captured man off it, and bit 10 lets a rook castle.
    u16 bits;
    static constexpr u16 MAY_CASTLE = 1 << 10;

    __host__ __device__ static Man on(int square, int kind) { return {u16(square | kind << 7)}; }
    __host__ __device__ static Man captured() { return on(64, CAPTURED); }
    __host__ __device__ int square() const { return bits & 63; }
    __host__ __device__ int kind() const { return bits >> 7 & 7; }
    __host__ __device__ bool stands_on(int square) const { return (bits & 127) == square; }
    __host__ __device__ bool is_alive() const { return !(bits & 64); }
    __host__ __device__ bool may_castle() const { return bits & MAY_CASTLE; }
};

__device__ inline int own_side() { return lane() / 16; }
__device__ inline u32 lanes_of(int side) { return 0xffffu << 16 * side; }

// Each lane holds its own man, and a copy of the rest.
struct alignas(8) Board {
    Man man;
    u8 turn;
    // The square behind a pawn that has just stepped twice, or zero.
    u8 passed;
    u8 clock;
    bool in_check;
    // Whether the last move left its own king in check.
    bool is_illegal;

    __device__ bool is_mover() const { return own_side() == turn; }
    __device__ u64 reach() const { return REACH[own_side()][man.kind()][man.square()]; }
    __device__ u64 spot() const { return u64(man.is_alive()) << man.square(); }
    __device__ u64 occupied() const { return joined(spot()); }
    __device__ int king(int side) const { return of_lane(16 * side, man.square()); }
    __device__ int men() const { return __popc(lanes_where(man.is_alive())); }
    __device__ u32 lanes_with(int kind) const { return lanes_where(man.kind() == kind); }
    __device__ int kind_on(int square) const { return least(man.stands_on(square) ? man.kind() : CAPTURED); }

    __device__ bool has_pieces() const {
        return lanes_where(is_mover() && man.kind() > PAWN && man.kind() < KING);
    }

    __device__ bool is_quiet(Move move) const {
        return tag(move) == CASTLING || (tag(move) == PLAIN && !lanes_where(man.stands_on(target(move))));
    }

    __device__ u32 key() const {
        u32 mixed = (man.bits | own_side() << 11) * 0x9e3779b9u;
        mixed = (mixed ^ mixed >> 15) * 0x85ebca6bu;
        return total(int(mixed ^ mixed >> 13)) + (passed * 2 + turn) * 0x9e3779b9u;
    }

    __device__ void find_checks() {
        int enemy_king = king(!own_side());
        u64 blockers = BETWEEN[enemy_king][man.square()] & occupied();
        u32 checkers = lanes_where(reach() >> enemy_king & 1 && !blockers);
        is_illegal = checkers & lanes_of(turn);
        in_check = checkers;
    }

    __device__ Board pass() const { return {man, u8(!turn), 0, 0, false, false}; }

    __device__ Board play(Move move) const {
        int from = origin(move), to = target(move), kind = kind_on(from);
        Board next = pass();
        bool is_taken = false;
        if (tag(move) == CASTLING) {
            if (man.stands_on(from)) next.man = Man::on((from & 56) + (to > from ? 6 : 2), KING);
            if (man.stands_on(to)) next.man = Man::on((from & 56) + (to > from ? 5 : 3), ROOK);
        } else {
            is_taken = man.stands_on(tag(move) == EN_PASSANT ? to ^ 8 : to);
            if (is_taken) next.man = Man::captured();
            if (man.stands_on(from)) next.man = Man::on(to, kind + promoted_kind(move));
        }
        if (kind == KING && is_mover()) next.man.bits &= ~Man::MAY_CASTLE;
        if (kind == PAWN && (from ^ to) == 16) next.passed = to ^ 8;
        if (!lanes_where(is_taken) && kind != PAWN) next.clock = clock + 1;
        next.find_checks();
        return next;
    }
};
