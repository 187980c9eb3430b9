// The loss of a batch and its gradient. Inputs are spread into a matrix of zeros and ones, since tensor
// cores multiply that faster than rows can be added one by one.
//
// The forward pass uses the rounded weights, so the loss is that of the engine's integers.
#pragma once

#include <cublas_v2.h>
#include <cuda_fp16.h>

#include <utility>

#include "network.cuh"
#include "samples.cuh"

#ifndef BATCH
#define BATCH 16384
#endif
// The inputs and the bias, padded for the tensor cores. The padding is zero, so its rows have no say.
constexpr int COLUMNS = 784;
static_assert(OUTPUT_ROWS <= COLUMNS && COLUMNS <= ROWS);
// Keeps small slopes within the range of half precision.
constexpr float MAGNIFICATION = 256;
// The worth of one output weight times a squared neuron, in the search's units.
constexpr float OUTPUT_WORTH = float(OUTPUT_UNIT) / (ACTIVATION_ONE * ACTIVATION_ONE);

// Eight numbers that are moved at once.
struct alignas(16) Octet {
    half numbers[8];
};

struct Batch {
    // Sample n is number `(first + n * stride) % count` of these.
    const Sample* samples;
    u64 count, first, stride;

    __device__ const Sample& own() const { return samples[(first + warp_number() * stride) % count]; }
};

__device__ inline Board board_of(const Sample& sample) { return {sample.men[lane()], u8(sample.turn)}; }

// Writes a row for the mover's view, and one for the opponent's.
__global__ void spread(Batch batch, half* inputs) {
    Board board = board_of(batch.own());
    half* rows = inputs + 2ull * COLUMNS * warp_number();
    for (int at = lane(); at < 2 * COLUMNS / 8; at += 32) reinterpret_cast<uint4*>(rows)[at] = {};
    __syncwarp();
    for (int view = 0; view < 2; view++) {
        int column = input(board, board.turn ^ view);
        if (board.man.is_alive()) rows[view * COLUMNS + column] = 1.0f;
        if (lane() == 0) rows[view * COLUMNS + BIAS_ROW] = 1.0f;
    }
}

// Takes the hidden sums, and leaves their slopes in their place. The output layer's gradient is the
// product of `stage_slopes` and `squares`.
__global__ void judge(Batch batch, const half* weights, Octet* sums, Octet* squares, half* stage_slopes,
                      float* gradient, float* losses) {
    constexpr int OCTETS = 2 * WIDTH / 8;
    const Sample& sample = batch.own();
    Board board = board_of(sample);
    int set = stage(board), balances = BALANCES + set * BALANCE_TERMS;
    const Octet* outputs = reinterpret_cast<const Octet*>(weights + (OUTPUT_ROWS + 2 * set) * WIDTH);
    sums += OCTETS * warp_number(), squares += OCTETS * warp_number();

    float part = balance_share(board) * float(weights[balances + min(board.man.kind(), int(KING))]);
    for (int octet = lane(); octet < OCTETS; octet += 32) {
        Octet sum = sums[octet], output = outputs[octet], square;
        for (int at = 0; at < 8; at++) {
            float neuron = __saturatef(float(sum.numbers[at]) / ACTIVATION_ONE);
            square.numbers[at] = neuron * neuron;
            part += neuron * neuron * float(output.numbers[at]) * OUTPUT_UNIT;
        }
        squares[octet] = square;
    }
    float expected = expectation(total(part)), error = expected - sample.target;
    float slope = MAGNIFICATION * error * expected * (1 - expected);
    for (int octet = lane(); octet < OCTETS; octet += 32) {
        Octet sum = sums[octet], output = outputs[octet];
        for (int at = 0; at < 8; at++) {
            float value = sum.numbers[at], unsaturated = value > 0 && value < ACTIVATION_ONE ? value : 0;
            sum.numbers[at] = slope * unsaturated * float(output.numbers[at]) * OUTPUT_WORTH;
        }
        sums[octet] = sum;
    }
    if (lane() < STAGES) stage_slopes[STAGES * warp_number() + lane()] = lane() == set ? slope : 0.0f;
    for (int kind = 0; kind < BALANCE_TERMS; kind++) {
        int term = total(board.man.kind() == kind ? balance_share(board) : 0);
        if (lane() == 0 && term) atomicAdd(&gradient[balances + kind], slope * term);
    }
    if (lane() == 0) losses[warp_number()] += error * error;
}

class Differentiator {
    cublasHandle_t handle;
    Buffer<half> inputs{2 * BATCH * COLUMNS}, stage_slopes{BATCH * STAGES};
    Buffer<Octet> sums{2 * BATCH * WIDTH / 8}, squares{2 * BATCH * WIDTH / 8};
    Buffer<float> losses{BATCH};
    int batches = 0;

    // All matrices lie row by row. Gives `left` times `right` in half precision, or the transpose of
    // `left` times `right` in single precision.
    void multiply(const half* left, const void* right, void* product, int rows, int inner, int columns, bool transposed) {
        float one = 1, zero = 0;
        auto status = cublasGemmEx(handle, CUBLAS_OP_N, transposed ? CUBLAS_OP_T : CUBLAS_OP_N, columns, rows, inner,
                                   &one, right, CUDA_R_16F, columns, left, CUDA_R_16F, transposed ? rows : inner,
                                   &zero, product, transposed ? CUDA_R_32F : CUDA_R_16F, columns,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
        require(status == CUBLAS_STATUS_SUCCESS, "cuBLAS failed with status " + to_string(status));
    }

public:
    // Each layer's part is right up to a factor, which Adam ignores.
    Buffer<float> gradient{WEIGHTS};

    Differentiator() { require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cannot start cuBLAS"); }

    void run(Batch batch, const half* weights) {
        check(cudaMemsetAsync(gradient.data + BALANCES, 0, sizeof(float) * (WEIGHTS - BALANCES)));
        launch(spread, BATCH, batch, inputs.data);
        multiply(inputs.data, weights, sums.data, 2 * BATCH, COLUMNS, WIDTH, false);
        launch(judge, BATCH, batch, weights, sums.data, squares.data, stage_slopes.data, gradient.data, losses.data);
        // The second product overwrites the first's padding.
        multiply(inputs.data, sums.data, gradient.data, COLUMNS, 2 * BATCH, WIDTH, true);
        multiply(stage_slopes.data, squares.data, gradient.data + OUTPUT_ROWS * WIDTH, STAGES, BATCH, 2 * WIDTH, true);
        batches++;
    }

    // The mean since the last call.
    double take_loss() {
        double sum = 0;
        for (float loss : losses.first(BATCH)) sum += loss;
        losses.clear();
        return sum / BATCH / std::exchange(batches, 0);
    }
};
