// The `inspect` command: what the GPU makes of positions, for comparison with halfmove itself.
#pragma once

#include <iostream>

#include "record.cuh"
#include "search.cuh"

constexpr int INSPECTED_DEPTH = 3;

struct Inspection {
    char fen[100];
    int length, leaves, value;
};

template <int DEPTH>
__device__ int count_leaves(Board board) {
    Picker picker = rate_moves(MEMORY.ordering, board, true, 0, 0);
    int leaves = 0;
    while (Move move = picker.next()) {
        Board next = board.play(move);
        if (next.is_illegal) continue;
        if constexpr (DEPTH > 1) leaves += count_leaves<DEPTH - 1>(next);
        else leaves++;
    }
    return leaves;
}

// One warp takes them in turn, so that each evaluation follows from the one before.
__global__ void inspect_positions(const Network* network, Inspection* inspections, int count) {
    MEMORY.ordering.forget();
    MEMORY.evaluator.use(network);
    for (Inspection* next = inspections; next < inspections + count; next++) {
        Board board = read_fen(next->fen, next->length);
        store_once(next->leaves, count_leaves<INSPECTED_DEPTH>(board));
        store_once(next->value, evaluate(board));
    }
}

inline void inspect(Arguments& arguments) {
    require(arguments.words.size() == 1, "expected a network");
    arguments.refuse_others();
    vector<Network> opened(1);
    open_network(arguments.words[0], &opened[0]);
    Buffer<Network> network(opened);
    vector<Inspection> asked;
    for (string fen; getline(std::cin, fen);) {
        require(fen.size() <= sizeof(Inspection::fen), "a line is too long for a FEN");
        asked.push_back({});
        asked.back().length = fen.copy(asked.back().fen, fen.size());
    }
    Buffer<Inspection> inspections(asked);
    launch(inspect_positions, 1, network.data, inspections.data, asked.size());
    for (const Inspection& answer : inspections.first(asked.size())) printf("%d %d\n", answer.leaves, answer.value);
}
