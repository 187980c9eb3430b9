// AdamW with a factoriser: with king buckets, a feature's weight is a part that they all share, plus
// one of the bucket's own. So a bucket with little data learns from the others.
#pragma once

#include "gradient.cuh"
#include "weights.cuh"

// A weight in the engine's units, or a part of one, and Adam's moments.
struct Parameter {
    float weight, mean, square;

    __device__ Parameter moved(float slope, float stride, float kept) const {
        float next_mean = mean + (1 - MEAN_MEMORY) * (slope - mean);
        float next_square = square + (1 - SQUARE_MEMORY) * (slope * slope - square);
        return {kept * weight - stride * next_mean / (sqrtf(next_square) + 1e-6f), next_mean, next_square};
    }
};

// A thread for each weight of the first plane, and for its like in the others.
__global__ void descend(Parameter* shared, Parameter* own, int buckets, const float* gradient, half* rounded,
                        float rate, float decay) {
    int at = 32 * warp_number() + lane(), row = at / WIDTH;
    if (at >= WEIGHTS) return;
    // The rate counts in fully lit neurons, or in leads of SCALE.
    float stride = rate * (row < OUTPUT_ROWS ? ACTIVATION_ONE : row < ROWS ? SCALE / OUTPUT_UNIT : SCALE);
    // Half precision holds every integer up to 2,048.
    float limit = row < OUTPUT_ROWS ? MAX_HIDDEN_WEIGHT : row < ROWS ? MAX_OUTPUT_WEIGHT : 2048;
    float kept = row != BIAS_ROW && row < ROWS ? 1 - rate * decay : 1, slope = 0;
    // Every plane has a copy of the biases.
    int end = BUCKETS > 1 && row < OUTPUT_ROWS ? buckets * PLANE : PLANE;
    for (int place = at; place < end; place += PLANE) slope += gradient[place];
    Parameter common = shared[at].moved(slope, stride, kept);
    common.weight = fminf(fmaxf(common.weight, -limit), limit);
    shared[at] = common;
    for (int place = at; place < end; place += PLANE) {
        float weight = common.weight;
        if (end > PLANE && row < BIAS_ROW) {
            Parameter part = own[place].moved(gradient[place], stride, kept);
            weight = fminf(fmaxf(weight + part.weight, -limit), limit);
            part.weight = weight - common.weight;
            own[place] = part;
        }
        rounded[place] = rintf(weight);
    }
}

class Optimiser {
    KingBuckets buckets;
    // The shared parts, and then a plane of own ones for each bucket.
    Buffer<Parameter> parts;
    Buffer<half> rounded{BUCKETS * PLANE};

    // As much as possible goes into the shared parts.
    static vector<Parameter> split(const Weights& weights) {
        vector<Parameter> parts((1 + weights.buckets.count) * PLANE);
        for (int at = 0; at < WEIGHTS; at++) {
            int planes = at < FEATURES * WIDTH ? weights.buckets.count : 1, sum = 0;
            for (int plane = 0; plane < planes; plane++) sum += weights.planes[plane * PLANE + at];
            parts[at].weight = float(sum) / planes;
            for (int place = at; place < planes * PLANE; place += PLANE) {
                parts[PLANE + place].weight = weights.planes[place] - parts[at].weight;
            }
        }
        return parts;
    }

public:
    Differentiator differentiator;

    explicit Optimiser(const Weights& first) : buckets(first.buckets), parts(split(first)) { step(0, 0); }

    void differentiate(Batch batch) { differentiator.run(batch, buckets, rounded.data); }

    // Moves against the last gradient.
    void step(float rate, float decay) {
        launch(descend, WEIGHTS / 32 + 1, parts.data, parts.data + PLANE, buckets.count, differentiator.gradient.data,
               rounded.data, rate, decay);
    }

    Weights weights() const {
        Weights weights = {buckets};
        vector<half> numbers = rounded.first(rounded.size);
        for_each_place(WIDTH, buckets.count, [&](int at) { weights.planes[at] = float(numbers[at]); });
        return weights;
    }
};
