// A search of a few thousand nodes by one warp: the engine's rules that matter at such depths.
//
// It keeps its own stack. Recursion would save every register of every lane at each call, and need
// more code than the instruction cache holds.
#pragma once

#include "evaluate.cuh"
#include "ordering.cuh"

constexpr int MATE = 30000, DECISIVE = 20000, UNDECIDED = MATE + 2;
constexpr int MAX_PLY = 32, TABLE_ENTRIES = 4096, HARD_NODES_PER_SOFT = 8;
// Enough for the 64 plies in which a repetition is sought, and the path from the root.
constexpr int KEYS = 128;

enum Bound { UPPER = 1, LOWER };

struct alignas(8) Entry {
    u16 key;
    Move move;
    short value;
    u8 depth, bounds;
};

// How a node's current move is being searched. A move that beats alpha goes on to the next kind.
enum Attempt : u8 { NONE, PASS, REDUCED, SCOUT, FULL };

// What all lanes know of a node. At depths of zero and below it tries only captures.
struct alignas(16) Node {
    Board board;
    short alpha, beta, best, eval;
    Move move, best_move, table_move;
    signed char depth, move_depth;
    u8 tried, quiets_tried;
    Attempt attempt;
    bool is_pv, improving, is_listed, move_is_quiet, move_is_late;
};

// What one lane knows of a node.
struct alignas(16) Share {
    Picker picker;
    Man man;
    // Lane n holds the kind and target of the nth quiet move tried.
    u16 quiet;
};

__shared__ struct Memory {
    Evaluator evaluator;
    Ordering ordering;
    Node path[MAX_PLY];
    // Those of the game and then of the path, in a ring.
    u32 keys[KEYS];
    Move killers[MAX_PLY + 2];
} MEMORY;

// Notes the position at a ply of the game, and counts its earlier occurrences.
__device__ inline int repetitions(Board board, u32 ply) {
    u32 key = board.key(), distance = 2 * lane() + 2;
    store_once(MEMORY.keys[ply % KEYS], key);
    return __popc(lanes_where(distance <= board.clock && MEMORY.keys[(ply - distance) % KEYS] == key));
}

__device__ inline int evaluate(Board board) {
    int lead = adjust_ending(board, MEMORY.evaluator.output(board));
    return max(min(lead, MAX_EVAL), -MAX_EVAL) * (FIFTY_MOVE_FADE - board.clock) / FIFTY_MOVE_FADE;
}

// Makes a mate count from `plies` further along the path.
__device__ inline int shift_mate(int value, int plies) {
    return value > DECISIVE ? value + plies : value < -DECISIVE ? value - plies : value;
}

struct Search {
    Entry* table;
    int game_ply;
    int ply, nodes;
    // None if the game is over.
    Move root_move;
    Node node;
    Share share;

    __device__ u32 key() const { return MEMORY.keys[u32(game_ply + ply) % KEYS]; }

    // The value of a new node, if it is known without trying moves.
    __device__ int open() {
        const Board& board = node.board;
        nodes++;
        node.is_pv = node.beta - node.alpha > 1;
        if ((node.depth > 0 || board.clock) && (repetitions(board, game_ply + ply) || board.clock >= 100) && ply) {
            return 0;
        }
        Entry known = {};
        if (node.depth > 0) {
            known = table[key() % TABLE_ENTRIES];
            if (known.key != key() >> 16) known = {};
            known.value = shift_mate(known.value, -ply);
            bool settles = known.bounds & (known.value >= node.beta ? LOWER : UPPER);
            if (!node.is_pv && known.depth >= node.depth && settles && board.clock < 90) return known.value;
        }
        int eval = node.eval = board.in_check ? ply - MATE : evaluate(board);
        if (ply == MAX_PLY) return board.in_check ? 0 : eval;
        if (node.depth <= 0) {
            node.best = eval, node.alpha = max(node.alpha, eval);
            return eval >= node.beta ? eval : UNDECIDED;
        }

        store_once(MEMORY.killers[ply + 1], 0);
        node.best = ply - MATE;
        node.improving = ply < 2 || eval > MEMORY.path[ply - 2].eval;
        node.table_move = !ply && root_move ? root_move : known.move;
        if (!node.is_pv && !board.in_check && abs(node.beta) < DECISIVE) {
            if (known.bounds & (known.value > eval ? LOWER : UPPER) && abs(known.value) < DECISIVE) eval = known.value;
            int margin = (62 + 13 * node.depth) * node.depth - 58 * node.improving;
            if (eval - margin >= node.beta) return (eval + node.beta) / 2;
            if (node.depth >= 3 && eval >= node.beta && board.has_pieces()) node.attempt = PASS;
        }
        node.depth -= node.depth >= 4 && !node.table_move;
        return UNDECIDED;
    }

    // The next move that is worth a search, legal or not.
    __device__ Move choose() {
        const Board& board = node.board;
        if (!node.is_listed) {
            bool with_quiets = node.depth > 0 || board.in_check;
            share.picker = rate_moves(MEMORY.ordering, board, with_quiets, node.table_move, MEMORY.killers[ply]);
            node.is_listed = true;
        }
        while (int rated = share.picker.next()) {
            Move move = rated;
            int rating = rated >> 16, depth = node.depth, wanted = 0;
            node.move_is_quiet = rating < NOISY ? rating >= QUIET : rating == TABLE_MOVE && board.is_quiet(move);
            node.move_is_late = rating < KILLER;
            bool prunes = ply && node.best > -DECISIVE;
            if (rating == TABLE_MOVE || (!prunes && (rating < NOISY || depth <= 0))) return move;
            if (depth <= 0) {
                if (rating < NOISY) return 0;
                wanted = !board.in_check && node.eval + 135 <= node.alpha;
            } else if (node.move_is_quiet && rating < CHECK) {
                bool is_late = node.tried >= (4 + depth * depth) >> !node.improving;
                if ((is_late || node.eval + 13 + 92 * depth <= node.alpha) && !board.in_check && board.has_pieces()) {
                    share.picker.drop_quiets();
                    continue;
                }
                wanted = -24 * (depth - 1) * (depth - 1);
            } else if (rating < NOISY) {
                wanted = -104 * depth;
            }
            if (wins_exchange(board, move, wanted)) return move;
            if (depth > 0 && rating >= NOISY) share.picker.defer(move);
            if (wanted > 0) node.best = max(node.best, node.eval + 135);
        }
        return 0;
    }

    // Makes the next node to search, if there is one.
    __device__ bool find_child(Node& child) {
        child = {node.board.pass(), short(-node.alpha - 1), short(-node.alpha)};
        if (node.attempt == PASS) {
            child.depth = node.depth - 3 - node.depth / 4;
            return true;
        }
        do {
            if (node.attempt == NONE && !(node.move = choose())) return false;
            child.board = node.board.play(node.move);
        } while (child.board.is_illegal);
        if (node.attempt == NONE) {
            node.tried++;
            node.move_depth = node.depth - 1 + (node.depth > 0 && child.board.in_check && node.tried <= 3);
            node.attempt = node.tried > 1 && node.depth > 0 ? SCOUT : FULL;
            if (node.move_depth > 1 && node.tried > 1 + node.is_pv && node.move_is_late) {
                int late = 0.8f + 0.2f * __log2f(node.depth) * __log2f(node.tried);
                child.depth = max(node.move_depth - late - !node.improving + node.is_pv + child.board.in_check, 1);
                if (child.depth < node.move_depth) node.attempt = REDUCED;
            }
        }
        if (node.attempt != REDUCED) child.depth = node.move_depth;
        if (node.attempt == FULL) child.alpha = -node.beta;
        return true;
    }

    // Takes the value of the current move, and says whether that ends the node.
    __device__ bool hear(int value) {
        Attempt attempt = node.attempt;
        node.attempt = NONE;
        if (attempt == PASS) {
            if (value >= node.beta) node.best = value > DECISIVE ? node.beta : value;
            return value >= node.beta;
        }
        if (value > node.alpha && (attempt == REDUCED || (attempt == SCOUT && value < node.beta))) {
            node.attempt = Attempt(attempt + 1);
            return false;
        }
        node.best = max(node.best, value);
        if (value > node.alpha) {
            node.alpha = value, node.best_move = node.move;
            if (!ply) root_move = node.move;
        }
        if (node.move_is_quiet && node.depth > 0) {
            int quiet = 64 * node.board.kind_on(origin(node.move)) + target(node.move);
            if (lane() == node.quiets_tried++) share.quiet = quiet;
            if (value >= node.beta) {
                int bonus = min(100 * node.depth, 800) * (share.quiet == quiet ? 1 : -1);
                if (lane() < node.quiets_tried) MEMORY.ordering.reward(node.board.turn, share.quiet, bonus);
                store_once(MEMORY.killers[ply], node.move);
            }
        }
        return value >= node.beta;
    }

    // The value of a node that needs no more moves.
    __device__ int close() {
        if (node.depth <= 0 || !node.is_listed) return node.best;
        if (!node.tried && !node.board.in_check) return 0;
        Entry entry = {u16(key() >> 16), node.best_move ? node.best_move : node.table_move,
                       short(shift_mate(node.best, ply)), u8(node.depth),
                       u8(node.best >= node.beta ? LOWER : node.best_move ? LOWER | UPPER : UPPER)};
        store_once(table[key() % TABLE_ENTRIES], entry);
        return node.best;
    }

    // The root's value, or UNDECIDED past the limit.
    __device__ int run(Board root, int depth, int node_limit) {
        Share shares[MAX_PLY];
        node = {root, -MATE - 1, MATE};
        node.depth = depth;
        for (ply = 0; nodes < node_limit; ply++) {
            Node child;
            bool is_cut = false;
            for (int value = open();; value = UNDECIDED) {
                if (value == UNDECIDED) {
                    if (!is_cut && find_child(child)) break;
                    value = close();
                }
                if (!ply) return value;
                ply--;
                node = MEMORY.path[ply], share = shares[ply];
                node.board.man = share.man;
                is_cut = hear(-value);
            }
            share.man = node.board.man;
            shares[ply] = share;
            store_once(MEMORY.path[ply], node);
            node = child;
        }
        return UNDECIDED;
    }

    // Returns the mover's score, and leaves the move in `root_move`.
    __device__ int deepen(Board root, int soft_nodes) {
        int score = 0;
#pragma unroll 1
        for (int depth = 1; depth < MAX_PLY / 2 && nodes < soft_nodes; depth++) {
            int value = run(root, depth, depth == 1 ? INT32_MAX : HARD_NODES_PER_SOFT * soft_nodes);
            if (value != UNDECIDED) score = value;
        }
        return score;
    }
};
