// The `train` command: AdamW, with a rate that falls evenly to nothing.
#pragma once

#include <chrono>
#include <numeric>

#include "gradient.cuh"

constexpr float MEAN_MEMORY = 0.9, SQUARE_MEMORY = 0.995, WARM_UP_STEPS = 200;
constexpr int REPORTS = 4;

// A weight in the engine's units, and Adam's moments.
struct Parameter {
    float weight, mean, square;
};

// A thread for each weight.
__global__ void descend(Parameter* parameters, const float* gradient, half* rounded, float rate, float decay) {
    int at = 32 * warp_number() + lane(), row = at / WIDTH;
    if (at >= WEIGHTS) return;
    // The rate counts in fully lit neurons, or in leads of SCALE.
    float unit = row < OUTPUT_ROWS ? ACTIVATION_ONE : row < ROWS ? SCALE / OUTPUT_UNIT : SCALE;
    // Half precision holds every integer up to 2,048.
    float limit = row < OUTPUT_ROWS ? MAX_INPUT_WEIGHT : row < ROWS ? MAX_OUTPUT_WEIGHT : 2048;
    auto [weight, mean, square] = parameters[at];
    mean += (1 - MEAN_MEMORY) * (gradient[at] - mean);
    square += (1 - SQUARE_MEMORY) * (gradient[at] * gradient[at] - square);
    if (row != BIAS_ROW && row < ROWS) weight *= 1 - rate * decay;
    weight = fminf(fmaxf(weight - rate * unit * mean / (sqrtf(square) + 1e-6f), -limit), limit);
    parameters[at] = {weight, mean, square};
    rounded[at] = rintf(weight);
}

// Plain material, and random neurons that have no say yet.
inline vector<short> untrained(Random& random) {
    vector<short> weights(WEIGHTS);
    for (int at = 0; at < OUTPUT_ROWS * WIDTH; at++) weights[at] = at < BIAS_ROW * WIDTH ? int(random.below(31)) - 15 : 64;
    const short material[BALANCE_TERMS] = {100, 300, 300, 500, 900, 0};
    for (int at = 0; at < WEIGHTS - BALANCES; at++) weights[BALANCES + at] = material[at % BALANCE_TERMS];
    return weights;
}

// Going round `count` samples by this stride meets each once, in a scattered order.
inline u64 random_stride(Random& random, u64 count) {
    u64 stride;
    do stride = count / 4 + random.below(count / 2 + 1);
    while (std::gcd(stride, count) != 1);
    return stride;
}

inline void train(Arguments& arguments) {
    string output = arguments.text("--output"), from = arguments.text("--from");
    require(!output.empty() && !arguments.words.empty(), "expected files of games, and --output");
    u32 steps = arguments.number("--steps", 50'000, REPORTS, 100'000'000);
    float first_rate = arguments.number("--rate", 1000, 0, 100'000) / 1e6;
    float decay = arguments.number("--decay", 100, 0, 5000) / 1e3;
    Hindsight hindsight = {arguments.number("--later-share", 80, 0, 96) / 100.0f,
                           arguments.number("--result-share", 0, 0, 100) / 100.0f};
    Random random = {arguments.number("--seed", 1, 0, UINT32_MAX)};
    arguments.refuse_others();
    require_new(output);

    vector<short> weights = untrained(random);
    if (!from.empty()) read_network(from, weights);
    vector<Parameter> first;
    for (float weight : weights) first.push_back({weight, 0, 0});
    Buffer<Parameter> parameters(first);
    Buffer<half> rounded(WEIGHTS);
    Samples samples(Games(arguments.words), hindsight);
    Differentiator differentiator;
    auto step_down = [&](float rate) {
        launch(descend, WEIGHTS / 32 + 1, parameters.data, differentiator.gradient.data, rounded.data, rate, decay);
    };
    auto held_out_loss = [&] {
        Batch batch = {samples.all.data + samples.all.size - samples.held_out, samples.held_out, 0, 1};
        for (; batch.first < batch.count; batch.first += BATCH) differentiator.run(batch, rounded.data);
        return differentiator.take_loss();
    };
    step_down(0);
    printf("%llu quiet positions; held-out loss %.6f\n", samples.training, held_out_loss());

    auto start = std::chrono::steady_clock::now();
    Batch batch = {samples.all.data, samples.training};
    for (u32 step = 0; step < steps; step++) {
        if (step % (batch.count / BATCH + 1) == 0) batch.stride = random_stride(random, batch.count);
        batch.first = (batch.first + BATCH * batch.stride) % batch.count;
        differentiator.run(batch, rounded.data);
        step_down(first_rate * (1 - float(step) / steps) * fminf((step + 1) / WARM_UP_STEPS, 1));
        if ((steps - 1 - step) % (steps / REPORTS) == 0 && step >= steps % REPORTS) {
            double loss = differentiator.take_loss();
            double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            printf("%.1f s: loss %.6f, held out %.6f\n", seconds, loss, held_out_loss());
        }
    }
    vector<half> trained = rounded.first(WEIGHTS);
    for (int at = 0; at < WEIGHTS; at++) weights[at] = float(trained[at]);
    write_network(output, weights);
}
