// The `check` command: this build against the test vectors of crates/network.
#pragma once

#include <cmath>
#include <cstring>

#include "inspect.cuh"
#include "optimiser.cuh"

constexpr int TESTS = std::size(TEST_POSITIONS);
static_assert(BATCH % TESTS == 0, "each position must weigh alike in a batch");

// `scatter` and `network` of crates/network/src/vectors.rs.
inline u32 scatter(u32 number) {
    u32 bits = (number + 1) * 0x9e3779b9;
    return (bits ^ bits >> 15) * 0x9e3779b9 >> 16;
}

inline Weights test_weights(const TestNetwork& test) {
    Weights weights;
    if (test.king_buckets > 1) weights.buckets = parse_king_buckets(TEST_KING_BUCKETS);
    u32 number = 0;
    for_each_place(WIDTH, test.king_buckets, [&](int at) {
        int drawn = int(scatter(number++) % 41) - 20;
        weights.planes[at] = at % PLANE < OUTPUT_ROWS * WIDTH ? 4 * drawn : drawn / 2;
    });
    return weights;
}

inline void require_near(double found, double expected, double tolerance, const string& what) {
    char numbers[60];
    snprintf(numbers, sizeof numbers, " is %g, not %g", found, expected);
    require(fabs(found - expected) <= tolerance, what + numbers);
}

inline void check_file(const TestNetwork& test, const Weights& weights) {
    string bytes = weights.encode();
    require(crc32(bytes.data(), bytes.size()) == test.checksum, "the network is written wrongly");
    Weights read;
    read.decode(bytes, "the test network");
    require(read == weights, "the network is read wrongly");
    int last_hidden = (test.king_buckets - 1) * PLANE, first_output = OUTPUT_ROWS * WIDTH;
    for (auto [at, weight] : {std::pair{last_hidden, MAX_HIDDEN_WEIGHT + 1}, {first_output, -MAX_OUTPUT_WEIGHT - 1}}) {
        Weights heavy = weights;
        heavy.planes[at] = weight;
        string fault;
        try {
            Weights().decode(heavy.encode(), "it");
        } catch (const std::runtime_error& error) {
            fault = error.what();
        }
        require(fault.ends_with("could overflow"), "a weight past its limit is not refused");
    }
}

inline float test_target(int number) { return number % 3 / 2.0f; }

// A warp for each position.
__global__ void make_samples(const Inspection* positions, Sample* samples) {
    Board board = read_fen(positions[warp_number()].fen, positions[warp_number()].length);
    samples[warp_number()].men[lane()] = board.man;
    store_once(samples[warp_number()].turn, board.turn);
}

inline void check_gradient(const TestNetwork& test, const vector<float>& gradient) {
    double found[std::size(TEST_NETWORKS[0].gradient)][1 + TEST_PROJECTIONS] = {};
    u32 number = 0;
    for_each_place(WIDTH, test.king_buckets, [&](int at) {
        int row = at % PLANE / WIDTH, layer = (row >= OUTPUT_ROWS) + (row >= ROWS);
        double slope = gradient[at];
        for (int plane = 1; row == BIAS_ROW && plane < test.king_buckets; plane++) slope += gradient[plane * PLANE + at];
        // The factors that `judge` leaves out or puts in.
        slope *= 2.0 * (layer == 0 ? 2 : layer == 1 ? OUTPUT_UNIT : 1) / (SCALE * MAGNIFICATION * BATCH);
        double* sums = found[row < BIAS_ROW ? at / PLANE : test.king_buckets + layer];
        sums[0] += slope * slope;
        for (int bit = 0; bit < TEST_PROJECTIONS; bit++) sums[1 + bit] += scatter(number) >> (8 + bit) & 1 ? -slope : slope;
        number++;
    });
    for (int section = 0; section < test.king_buckets + 3; section++) {
        found[section][0] = sqrt(found[section][0]);
        for (int at = 0; at <= TEST_PROJECTIONS; at++) {
            require_near(found[section][at], test.gradient[section][at], 0.01 * test.gradient[section][0],
                         "sum " + to_string(at) + " of the gradient's section " + to_string(section));
        }
    }
}

// Adam's first step moves each part equally far, against its slope. Here that is one unit.
inline void check_first_step(const Weights& before, Batch batch) {
    Optimiser optimiser(before);
    optimiser.differentiate(batch);
    vector<float> gradient = optimiser.differentiator.gradient.first(BUCKETS * PLANE);
    optimiser.step(sqrtf(1 - SQUARE_MEMORY) / (1 - MEAN_MEMORY) / ACTIVATION_ONE, 0);
    Weights after = optimiser.weights();
    auto sign = [](float slope) { return (slope > 0) - (slope < 0); };
    auto is_clear = [](float slope) { return slope == 0 || fabsf(slope) > 1e-3f; };
    int end = before.buckets.count * PLANE;
    for (int at = 0; at < FEATURES * WIDTH; at++) {
        float shared = 0;
        for (int place = at; place < end; place += PLANE) shared += gradient[place];
        for (int place = at; place < end; place += PLANE) {
            float own = end > PLANE ? gradient[place] : 0;
            if (is_clear(shared) && is_clear(own) && before.planes[place] - after.planes[place] != sign(shared) + sign(own)) {
                require(false, "the first step moves weight " + to_string(place) + " wrongly");
            }
        }
    }
}

inline void check_training(const TestNetwork& test, const Weights& weights, const vector<Inspection>& positions) {
    vector<Sample> targets(TESTS);
    for (int at = 0; at < TESTS; at++) targets[at].target = test_target(at);
    Buffer<Sample> samples(targets);
    Buffer<Inspection> fens(positions);
    launch(make_samples, TESTS, fens.data, samples.data);
    Batch batch = {samples.data, TESTS, 0, 1};
    Optimiser optimiser(weights);
    require(optimiser.weights() == weights, "the factoriser's parts do not sum to the weights");
    // A batch of one position goes first, to show up whatever is left over from it.
    optimiser.differentiate({samples.data, TESTS, 0, 0});
    optimiser.differentiator.take_loss();
    optimiser.differentiate(batch);
    double loss = optimiser.differentiator.take_loss();
    require_near(loss, test.loss, 0.002 * test.loss, "the loss");
    check_gradient(test, optimiser.differentiator.gradient.first(BUCKETS * PLANE));
    check_first_step(weights, batch);

    for (int step = 0; step < 8; step++) {
        optimiser.step(0.0005f, 0.1f);
        optimiser.differentiate(batch);
        loss = optimiser.differentiator.take_loss();
    }
    require(loss < 0.8 * test.loss, "training does not lower the loss");
    // The trained weights must mean to the evaluator what they did to the trainer.
    double replayed = 0;
    vector<Inspection> answers = inspected<TEST_DEPTH>(optimiser.weights(), positions);
    for (int at = 0; at < TESTS; at++) replayed += pow(1 / (1 + exp(-answers[at].output / SCALE)) - test_target(at), 2);
    require_near(replayed / TESTS, loss, 0.02 * loss, "the trained network's loss");
}

inline void check_vectors(Arguments& arguments) {
    require(arguments.words.empty(), "this command takes no file");
    arguments.refuse_others();
    vector<Inspection> positions;
    for (const TestPosition& position : TEST_POSITIONS) positions.push_back(inspection(position.fen));
    require(BUCKETS == 1 || BUCKETS >= TEST_NETWORKS[1].king_buckets,
            "the vectors need a build with -DBUCKETS=" + to_string(TEST_NETWORKS[1].king_buckets));
    for (const TestNetwork& test : TEST_NETWORKS) {
        if (test.width != WIDTH || test.king_buckets > BUCKETS) continue;
        printf("width %d, king buckets %d: ", WIDTH, test.king_buckets);
        fflush(stdout);
        Weights weights = test_weights(test);
        check_file(test, weights);
        vector<Inspection> answers = inspected<TEST_DEPTH>(weights, positions);
        for (int at = 0; at < TESTS; at++) {
            string fen = TEST_POSITIONS[at].fen;
            require_near(answers[at].leaves, TEST_POSITIONS[at].leaves, 0, "perft of " + fen);
            require_near(answers[at].output, test.outputs[at], 0, "the output for " + fen);
            require_near(answers[at].value, test.values[at], 0, "the value of " + fen);
        }
        check_training(test, weights, positions);
        puts("the file, moves, values and gradient agree");
    }
}
