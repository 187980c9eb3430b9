// Which move to try next. All moves are rated at once, and each lane keeps the ratings of three.
#pragma once

#include "moves.cuh"

__device__ inline int worth(int kind) { return 100 * (0x095331 >> 4 * kind & 15); }

// Whether the captures that a move sets off on its target win at least `wanted`.
__device__ inline bool wins_exchange(Board board, Move move, int wanted) {
    if (tag(move) != PLAIN) return wanted <= 0 || tag(move) >= PROMOTION;
    int to = target(move), stake = worth(board.kind_on(origin(move)));
    int surplus = worth(board.kind_on(to)) - wanted;
    if (surplus < 0 || surplus >= stake) return surplus >= 0;
    u64 occupied = board.occupied() ^ bit(origin(move)), path = BETWEEN[to][board.man.square()];
    bool aims = board.reach() >> to & 1 && !board.man.stands_on(origin(move));
    for (int side = !board.turn;; side = !side) {
        constexpr int NOBODY = 1 << 16;
        bool can_take = aims && own_side() == side && !(path & occupied);
        int cheapest = least(can_take ? board.man.bits & ~Man::MAY_CASTLE : NOBODY);
        if (cheapest == NOBODY) return side != board.turn;
        Man taker = {u16(cheapest)};
        surplus += side == board.turn ? stake : -stake;
        if ((surplus >= 0) != (side == board.turn)) return surplus >= 0;
        // A king can only take last.
        stake = taker.kind() == KING ? 10000 : worth(taker.kind());
        occupied ^= bit(taker.square());
        aims &= !board.man.stands_on(taker.square());
    }
}

// The floors of the classes of moves, best first.
enum Rating { TABLE_MOVE = 32000, NOISY = 24000, KILLER = 23000, CHECK = 20000, QUIET = 4000, LOSING = 2000 };
constexpr int HISTORY_LIMIT = 4096;

struct Ordering {
    Listed list[MOST_MOVES];
    // By side, kind and target.
    short history[2][6][64];

    __device__ void forget() {
#pragma unroll 1
        for (int at = lane(); at < 2 * 6 * 64; at += 32) history[at / 384][at / 64 % 6][at % 64] = 0;
        __syncwarp();
    }

    __device__ void reward(int side, int kind_and_target, int bonus) {
        short& entry = history[side][kind_and_target / 64][kind_and_target % 64];
        entry += bonus - entry * abs(bonus) / HISTORY_LIMIT;
    }
};

struct Picker {
    // A rating above a move, or zero.
    int rated[MOST_MOVES / 32];

    // Zero when no move is left.
    __device__ int next() {
        int best = greatest(max(max(rated[0], rated[1]), rated[2]));
        for (int& own : rated) own = own == best ? 0 : own;
        return best;
    }

    // Puts a move that `next` gave back among the last.
    __device__ void defer(Move move) {
        int free_lane = __ffs(lanes_where(!rated[2] || !rated[1] || !rated[0])) - 1;
        int value = lane() == free_lane ? LOSING << 16 | move : 0;
        for (int& own : rated) {
            bool is_free = !own;
            own = is_free ? value : own;
            value = is_free ? 0 : value;
        }
    }

    __device__ void drop_quiets() {
        for (int& own : rated) own = own >> 16 >= QUIET ? 0 : own;
    }
};

__device__ inline Picker rate_moves(Ordering& ordering, Board board, bool with_quiets, Move table_move, Move killer) {
    Sight sight(board);
    int count = list_moves(board, sight, with_quiets, ordering.list);
    Picker picker = {};
    if (!count) return picker;

    // Three sets of squares spell the kind of each enemy.
    int enemy = board.is_mover() ? CAPTURED : board.man.kind(), king = board.king(!board.turn);
    u64 spelling[3], by_pawns = 0, by_minors = 0, by_any = 0, king_rays = 0;
    for (int at = 0; at < 3; at++) spelling[at] = joined(enemy >> at & 1 && enemy < KING ? board.spot() : 0);
    if (with_quiets) {
        by_pawns = joined(enemy == PAWN ? sight.attacks : 0);
        by_minors = joined(enemy <= BISHOP ? sight.attacks : 0);
        by_any = joined(enemy <= KING ? sight.attacks : 0);
        king_rays = joined(enemy == KING ? sight.rays : 0);
    }
#pragma unroll 1
    for (int first = 0; first < count; first += 32) {
        auto [move, kind] = ordering.list[min(first + lane(), count - 1)];
        int to = target(move), rating;
        if (sight.enemies >> to & 1 || tag(move) >= EN_PASSANT) {
            int victim = (spelling[0] >> to & 1) | (spelling[1] >> to & 1) << 1 | (spelling[2] >> to & 1) << 2;
            int promoted = promoted_kind(move);
            rating = promoted == PAWN || promoted == QUEEN ? NOISY + worth(victim) + worth(promoted) - kind : 1;
        } else {
            u64 danger = kind == PAWN ? 0 : kind <= BISHOP ? by_pawns : kind == ROOK ? by_minors : by_any;
            u64 checks = REACH[!board.turn][kind][king] & (kind == KNIGHT ? ~0ull : king_rays);
            int escape = int(danger >> origin(move) & 1) - int(danger >> to & 1);
            rating = QUIET + 2 * HISTORY_LIMIT + ordering.history[board.turn][kind][to] + 3000 * escape;
            if (move == killer) rating = KILLER;
            else if (checks >> to & 1 && kind != KING) rating = CHECK + kind;
        }
        if (move == table_move) rating = TABLE_MOVE;
        picker = {first + lane() < count ? rating << 16 | move : 0, picker.rated[0], picker.rated[1]};
    }
    __syncwarp();
    return picker;
}
