// Listing moves, some of which may leave the king in check.
#pragma once

#include "board.cuh"

// Three for each lane. The rare moves past these are dropped, which weakens a game but leaves it legal.
constexpr int MOST_MOVES = 96;

struct Listed {
    Move move;
    u16 kind;
};

// What this lane's man sees.
struct Sight {
    u64 occupied, enemies;
    // As if it were a queen, and as it is.
    u64 rays, attacks;

    __device__ explicit Sight(Board board) {
        occupied = board.occupied();
        enemies = joined(board.is_mover() ? 0 : board.spot());
        rays = 0;
        // Subtraction borrows up to the first blocker; in the reversed board it does so downwards.
        for (int line = 0; line < 4; line++) {
            u64 squares = LINES[line][board.man.square()], blockers = occupied & squares;
            u64 down = __brevll(__brevll(blockers) - bit(63 - board.man.square()));
            rays |= ((blockers - board.spot()) ^ down) & squares;
        }
        attacks = board.reach() & (board.man.kind() == KNIGHT ? ~0ull : rays);
    }
};

// The squares from one to the other along a rank, both included.
__device__ inline u64 span(int a, int b) { return (bit(max(a, b)) << 1) - bit(min(a, b)); }

__device__ inline bool can_castle(int king, int rook, u64 occupied, u64 threats) {
    u64 king_path = span(king, (king & 56) + (rook > king ? 6 : 2));
    u64 rook_path = span(rook, (king & 56) + (rook > king ? 5 : 3));
    return !((king_path | rook_path) & (occupied ^ bit(king) ^ bit(rook))) && !(king_path & threats);
}

// Fills `list`, and returns the number of moves. Captures and promotions are always among them.
__device__ inline int list_moves(Board board, const Sight& sight, bool with_quiets, Listed* list) {
    constexpr u64 LAST_RANKS = 0xff000000000000ff;
    int from = board.man.square(), kind = board.man.kind(), king = board.king(board.turn);
    u64 open = with_quiets ? ~sight.occupied : 0, targets = sight.attacks & (sight.enemies | open);
    if (kind == PAWN) {
        u64 step = bit(board.turn ? from - 8 : from + 8) & ~sight.occupied;
        u64 leap = board.turn ? step >> 8 & 0xffull << 32 : step << 8 & 0xffull << 24;
        u64 passed = board.passed ? bit(board.passed) : 0;
        targets = (sight.attacks & (sight.enemies | passed)) | ((step | leap) & open) | (step & LAST_RANKS);
    }
    if (!board.is_mover()) targets = 0;
    bool promotes = kind == PAWN && targets & LAST_RANKS, castles = false;
    if (with_quiets && lanes_where(board.is_mover() && board.man.may_castle())) {
        u64 threats = joined(board.is_mover() ? 0 : sight.attacks);
        castles = board.is_mover() && board.man.may_castle() && can_castle(king, from, sight.occupied, threats);
    }

    int count = __popcll(targets) * (promotes ? 4 : 1) + castles, end = running_total(count), at = end - count;
    if (castles && at < MOST_MOVES) list[at++] = {make_move(king, from, CASTLING), KING};
#pragma unroll 1
    for (end = min(end, MOST_MOVES); at < end; at++) {
        int to = 63 - __clzll(targets), choice = promotes ? (end - at - 1) % 4 : 0;
        bool takes_passed = kind == PAWN && to == board.passed;
        list[at] = {make_move(from, to, promotes ? PROMOTION + choice : takes_passed ? EN_PASSANT : PLAIN), u16(kind)};
        if (!choice) targets ^= bit(to);
    }
    __syncwarp();
    return of_lane(31, end);
}
