// The loss of a batch and its gradient. Inputs are spread into a matrix of zeros and ones, since tensor
// cores multiply that faster than rows can be added one by one. The rows are grouped by king bucket, and
// each group meets only its own weights, so buckets add no multiplications.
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
// Groups are padded to a multiple of this, so that cuBLAS meets few sizes, and ones that suit it.
constexpr int GRAIN = 128, MOST_ROWS = 2 * BATCH + BUCKETS * GRAIN;
static_assert(BATCH % 16 == 0);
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

    __device__ const Sample& operator[](u32 number) const { return samples[(first + number * stride) % count]; }
};

__device__ inline Board board_of(const Sample& sample) { return {sample.men[lane()], u8(sample.turn)}; }

// The rows of each king bucket: a whole number of grains, of which those from `ends` on are padding.
struct Groups {
    int starts[BUCKETS + 1], ends[BUCKETS];
};

// Where a perspective of a sample goes: the mover's has an even number, and the opponent's follows.
struct Place {
    int bucket, row;
};

// A thread for each perspective, which takes the next row of its king bucket's group.
__global__ void group(Batch batch, const __grid_constant__ KingBuckets buckets, Place* places, int* counts) {
    int number = 32 * warp_number() + lane(), row = 0;
    const Sample& sample = batch[number / 2];
    int viewer = sample.turn ^ number % 2, own = buckets.of(sample.men[16 * viewer].square(), viewer);
    for (int bucket = 0; bucket < buckets.count; bucket++) {
        u32 members = lanes_where(own == bucket);
        int first = of_lane(0, lane() ? 0 : atomicAdd(&counts[bucket], __popc(members)));
        if (own == bucket) row = first + __popc(members & ((1u << lane()) - 1));
    }
    places[number] = {own, row};
}

// The rows of the perspectives. Without king buckets there are no places, and they lie in order.
struct Rows {
    const Place* places;
    Groups groups;

    __device__ int of(int side) const {
        int number = 2 * warp_number() + side;
        return BUCKETS > 1 && places ? groups.starts[places[number].bucket] + places[number].row : number;
    }
};

__device__ inline void clear_row(half* inputs, int row) {
    for (int at = lane(); at < COLUMNS / 8; at += 32) reinterpret_cast<uint4*>(inputs + row * COLUMNS)[at] = {};
}

// A warp for each sample writes the rows of its perspectives. Any further warps clear the padding.
__global__ void spread(Batch batch, const __grid_constant__ Rows rows, half* inputs) {
    if (warp_number() >= BATCH) {
        int bucket = (warp_number() - BATCH) / GRAIN, row = rows.groups.ends[bucket] + (warp_number() - BATCH) % GRAIN;
        if (row < rows.groups.starts[bucket + 1]) clear_row(inputs, row);
        return;
    }
    Board board = board_of(batch[warp_number()]);
    for (int side = 0; side < 2; side++) {
        int row = rows.of(side), column = feature(board, board.turn ^ side);
        clear_row(inputs, row);
        __syncwarp();
        if (board.man.is_alive()) inputs[row * COLUMNS + column] = 1.0f;
        if (lane() == 0) inputs[row * COLUMNS + BIAS_ROW] = 1.0f;
    }
}

// Takes the hidden sums, and leaves their slopes in their place. The output layer's gradient is the
// product of `bucket_slopes` and `squares`.
__global__ void judge(Batch batch, const __grid_constant__ Rows rows, const half* weights, Octet* sums,
                      Octet* squares, half* bucket_slopes, float* gradient, float* losses) {
    constexpr int OCTETS = 2 * WIDTH / 8;
    const Sample& sample = batch[warp_number()];
    Board board = board_of(sample);
    int set = output_bucket(board), balances = BALANCES + set * BALANCE_TERMS;
    const Octet* outputs = reinterpret_cast<const Octet*>(weights + (OUTPUT_ROWS + 2 * set) * WIDTH);
    squares += OCTETS * warp_number();
    Octet *ours = sums + rows.of(0) * (OCTETS / 2), *theirs = sums + rows.of(1) * (OCTETS / 2);
    auto sums_at = [&](int octet) { return octet < OCTETS / 2 ? ours + octet : theirs + (octet - OCTETS / 2); };

    float part = balance_share(board) * float(weights[balances + min(board.man.kind(), int(KING))]);
    for (int octet = lane(); octet < OCTETS; octet += 32) {
        Octet sum = *sums_at(octet), output = outputs[octet], square;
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
        Octet sum = *sums_at(octet), output = outputs[octet];
        for (int at = 0; at < 8; at++) {
            float value = sum.numbers[at], unsaturated = value > 0 && value < ACTIVATION_ONE ? value : 0;
            sum.numbers[at] = slope * unsaturated * float(output.numbers[at]) * OUTPUT_WORTH;
        }
        *sums_at(octet) = sum;
    }
    if (lane() < OUTPUT_BUCKETS) bucket_slopes[OUTPUT_BUCKETS * warp_number() + lane()] = lane() == set ? slope : 0.0f;
    for (int kind = 0; kind < BALANCE_TERMS; kind++) {
        int term = total(board.man.kind() == kind ? balance_share(board) : 0);
        if (lane() == 0 && term) atomicAdd(&gradient[balances + kind], slope * term);
    }
    if (lane() == 0) losses[warp_number()] += error * error;
}

class Differentiator {
    cublasHandle_t handle;
    Buffer<half> inputs{MOST_ROWS * COLUMNS}, bucket_slopes{BATCH * OUTPUT_BUCKETS};
    Buffer<Octet> sums{MOST_ROWS * WIDTH / 8}, squares{2 * BATCH * WIDTH / 8};
    Buffer<float> losses{BATCH};
    Buffer<Place> places{2 * BATCH};
    Buffer<int> counts{BUCKETS};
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

    // Waits for the GPU, since the sizes of the products depend on the answer.
    Rows grouped(Batch batch, const KingBuckets& buckets) {
        check(cudaMemsetAsync(counts.data, 0, sizeof(int) * BUCKETS));
        launch(group, 2 * BATCH / 32, batch, buckets, places.data, counts.data);
        Rows rows = {places.data};
        vector<int> counted = counts.first(buckets.count);
        for (int bucket = 0; bucket < buckets.count; bucket++) {
            rows.groups.ends[bucket] = rows.groups.starts[bucket] + counted[bucket];
            rows.groups.starts[bucket + 1] = (rows.groups.ends[bucket] / GRAIN + 1) * GRAIN;
        }
        return rows;
    }

public:
    // Each layer's part is right up to a factor, which Adam ignores. Each plane has its share of the biases'.
    Buffer<float> gradient{BUCKETS * PLANE};

    Differentiator() { require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cannot start cuBLAS"); }

    void run(Batch batch, const KingBuckets& buckets, const half* weights) {
        Rows rows = buckets.count > 1 ? grouped(batch, buckets) : Rows{nullptr, {{0, 2 * BATCH}}};
        const int* starts = rows.groups.starts;
        check(cudaMemsetAsync(gradient.data + BALANCES, 0, sizeof(float) * (WEIGHTS - BALANCES)));
        launch(spread, BATCH + (rows.places ? buckets.count * GRAIN : 0), batch, rows, inputs.data);
        for (int at = 0; at < buckets.count; at++) {
            multiply(inputs.data + starts[at] * COLUMNS, weights + at * PLANE, sums.data + starts[at] * (WIDTH / 8),
                     starts[at + 1] - starts[at], COLUMNS, WIDTH, false);
        }
        launch(judge, BATCH, batch, rows, weights, sums.data, squares.data, bucket_slopes.data, gradient.data, losses.data);
        for (int at = 0; at < buckets.count; at++) {
            multiply(inputs.data + starts[at] * COLUMNS, sums.data + starts[at] * (WIDTH / 8), gradient.data + at * PLANE,
                     COLUMNS, starts[at + 1] - starts[at], WIDTH, true);
        }
        // This overwrites the first plane's padding.
        multiply(bucket_slopes.data, squares.data, gradient.data + OUTPUT_ROWS * WIDTH, OUTPUT_BUCKETS, BATCH, 2 * WIDTH, true);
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
