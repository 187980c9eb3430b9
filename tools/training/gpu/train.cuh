// The `train` command: batches in a scattered order, at a rate that falls evenly to nothing.
#pragma once

#include <numeric>

#include "optimiser.cuh"

constexpr float WARM_UP_STEPS = 200;
constexpr int REPORTS = 4;

// Plain material, and random neurons that have no say yet.
inline Weights untrained(Random& random) {
    Weights weights;
    for (int at = 0; at < OUTPUT_ROWS * WIDTH; at++) weights.planes[at] = at < BIAS_ROW * WIDTH ? int(random.below(31)) - 15 : 64;
    for (int at = 0; at < WEIGHTS - BALANCES; at++) weights.planes[BALANCES + at] = PLAIN_MATERIAL[at % BALANCE_TERMS];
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
    u32 seconds = arguments.number("--seconds", 86'400, 1, 86'400);
    string layout = arguments.text("--king-buckets");
    float first_rate = arguments.number("--rate", 1000, 0, 100'000) / 1e6;
    float decay = arguments.number("--decay", 100, 0, 5000) / 1e3;
    Hindsight hindsight = {arguments.number("--later-share", 80, 0, 96) / 100.0f,
                           arguments.number("--result-share", 0, 0, 100) / 100.0f};
    Random random = {arguments.number("--seed", 1, 0, UINT32_MAX)};
    arguments.refuse_others();
    require_new(output);

    Weights weights = untrained(random);
    if (!from.empty()) weights.read(from);
    if (!layout.empty() && parse_king_buckets(layout) != weights.buckets) {
        require(weights.buckets.count == 1, from + " has other king buckets, and they cannot be changed");
        weights.split_into(parse_king_buckets(layout));
    }
    Optimiser optimiser(weights);
    Samples samples(Games(arguments.words), hindsight);
    auto held_out_loss = [&] {
        Batch batch = {samples.all.data + samples.all.size - samples.held_out, samples.held_out, 0, 1};
        for (; batch.first < batch.count; batch.first += BATCH) optimiser.differentiate(batch);
        return optimiser.differentiator.take_loss();
    };
    printf("%llu quiet positions; held-out loss %.6f\n", samples.training, held_out_loss());

    auto start = std::chrono::steady_clock::now();
    Batch batch = {samples.all.data, samples.training};
    // The share that is done, of the steps or of the time: whichever runs out first ends the schedule.
    double done = 0;
    for (u32 step = 0, reports = 0; done < 1; step++) {
        if (step % (batch.count / BATCH + 1) == 0) batch.stride = random_stride(random, batch.count);
        batch.first = (batch.first + BATCH * batch.stride) % batch.count;
        optimiser.differentiate(batch);
        optimiser.step(first_rate * (1 - done) * fminf((step + 1) / WARM_UP_STEPS, 1), decay);
        done = fmax(double(step + 1) / steps, seconds_since(start) / seconds);
        if (u32(done * REPORTS) > reports) {
            reports = done * REPORTS;
            double loss = optimiser.differentiator.take_loss(), passed = seconds_since(start);
            printf("%.1f s, %u steps: loss %.6f, held out %.6f\n", passed, step + 1, loss, held_out_loss());
        }
    }
    write_file(output, optimiser.weights().encode());
}
