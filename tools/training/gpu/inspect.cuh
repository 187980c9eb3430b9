// The `inspect` command: what the GPU makes of positions, for comparison with halfmove itself.
#pragma once

#include <iostream>

#include "record.cuh"
#include "search.cuh"

constexpr int INSPECTED_DEPTH = 3;

struct Inspection {
    char fen[100];
    int length, leaves, output, value;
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
template <int DEPTH>
__global__ void inspect_positions(const Network* network, Inspection* inspections, int count) {
    MEMORY.ordering.forget();
    MEMORY.evaluator.use(network);
    for (Inspection* next = inspections; next < inspections + count; next++) {
        Board board = read_fen(next->fen, next->length);
        store_once(next->leaves, count_leaves<DEPTH>(board));
        store_once(next->output, MEMORY.evaluator.output(board));
        store_once(next->value, evaluate(board));
    }
}

inline Inspection inspection(const string& fen) {
    require(fen.size() <= sizeof(Inspection::fen), "a line is too long for a FEN");
    Inspection asked = {};
    asked.length = fen.copy(asked.fen, fen.size());
    return asked;
}

template <int DEPTH>
vector<Inspection> inspected(const Weights& weights, const vector<Inspection>& asked) {
    vector<Network> loaded(1);
    loaded[0].load(weights);
    Buffer<Network> network(loaded);
    Buffer<Inspection> inspections(asked);
    launch(inspect_positions<DEPTH>, 1, network.data, inspections.data, asked.size());
    return inspections.first(asked.size());
}

inline void inspect(Arguments& arguments) {
    require(arguments.words.size() == 1, "expected a network");
    arguments.refuse_others();
    Weights weights;
    weights.read(arguments.words[0]);
    vector<Inspection> asked;
    for (string fen; getline(std::cin, fen);) asked.push_back(inspection(fen));
    for (const Inspection& answer : inspected<INSPECTED_DEPTH>(weights, asked)) printf("%d %d\n", answer.leaves, answer.value);
}
