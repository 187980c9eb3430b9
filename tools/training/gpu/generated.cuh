// Written by `halfmove-training header`, from crates/network and tools/training/src. Do not edit.
#pragma once

constexpr int FEATURES = 768;
constexpr int OUTPUT_BUCKETS = 8;
constexpr int BALANCE_TERMS = 6;
constexpr int MAX_WIDTH = 1024;
constexpr int MAX_KING_BUCKETS = 16;
constexpr int ACTIVATION_ONE = 255;
constexpr int OUTPUT_UNIT = 3;
constexpr int PLAIN_VERSION = 1;
constexpr int BUCKETED_VERSION = 2;
constexpr int THREATS_VERSION = 3;
constexpr int SCALE_VERSION = 4;
constexpr int OPENING_SCORE_LIMIT = 400;
constexpr int WIN_SCORE = 1200;
constexpr int WIN_PLIES = 4;
constexpr int DRAW_SCORE = 8;
constexpr int DRAW_PLIES = 12;
constexpr int DRAW_EARLIEST_PLY = 80;
constexpr int ENDING_MEN = 10;
constexpr int LARGEST_SCORE = 2500;
constexpr int ENDING_RESULT_SHARE = 50;
constexpr float SCALE = 190;
constexpr float MEAN_MEMORY = 0.9;
constexpr float SQUARE_MEMORY = 0.995;
constexpr int FIFTY_MOVE_FADE = 240;
constexpr int THREAT_WEIGHTS = 69888;
constexpr int THREAT_AND_SCALE_WEIGHTS = 164672;
constexpr int MAX_HIDDEN_WEIGHT = 504;
constexpr int MAX_OUTPUT_WEIGHT = 128;
constexpr int NETWORK_HEADER = 20;
constexpr char NETWORK_MARK[] = "halfmove net";
constexpr int RECORD_HEADER = 10;
constexpr char RECORD_MARK[] = "HMG\1";
constexpr short PLAIN_MATERIAL[BALANCE_TERMS] = {100, 300, 300, 500, 900};
constexpr int TEST_DEPTH = 2;
constexpr int TEST_PROJECTIONS = 3;
constexpr char TEST_KING_BUCKETS[] = "0123/1230/2301/3012/0321/1032/2103/3210";

constexpr struct TestPosition {
    const char* fen;
    int leaves;
} TEST_POSITIONS[] = {
    {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1", 400},
    {"1rk2r2/pp1nqppp/2pb1n2/3p4/3P4/2NB1N2/PPPQ1PPP/1R3KR1 b GBfb - 0 1", 1608},
    {"r4rk1/pp3ppp/2n1b3/3pP3/8/2P2N2/PP3PPP/RK3B1R w - d6 0 1", 768},
    {"1k1r4/ppq2p1p/4b1p1/8/3N4/1P4P1/P1Q2PKP/4R3 b - - 0 1", 1719},
    {"r3k2r/1P4p1/8/8/2pP4/8/1p4P1/R3K2R b HAha d3 0 1", 1025},
    {"8/5pp1/1pk4p/p2n4/P7/1B2K1P1/5P1P/8 w - - 0 1", 112},
    {"8/p5k1/1p6/2K3p1/8/1P6/P4r2/3R4 w - - 0 1", 181},
    {"8/8/1p4K1/p7/P2k4/8/6P1/8 b - - 0 1", 88},
    {"7k/8/7P/6K1/8/3B4/8/8 w - - 0 1", 24},
    {"8/8/5k2/8/8/1K6/8/2BN4 w - - 0 1", 130},
    {"8/8/8/3bn3/6k1/8/8/2K5 w - - 0 1", 140},
    {"8/2k5/8/8/8/8/4K3/7R b - - 0 1", 176},
    {"3q4/8/8/1k6/8/8/5RK1/8 b - - 0 1", 460},
    {"8/8/3k4/8/8/2NN4/8/4K3 w - - 0 1", 113},
    {"4k3/8/2b5/8/8/8/3R4/K7 w - - 0 1", 207},
    {"2k5/8/8/8/8/4P3/3QK3/8 b - - 0 1", 66},
};

constexpr struct TestNetwork {
    int width, king_buckets;
    // The CRC-32 of its whole file.
    unsigned checksum;
    // Before and after the rules for endings.
    int outputs[16], values[16];
    // The mean loss, if position n has a target of n % 3 / 2.
    double loss;
    // That loss's gradient in the integer weights: its length and projections, for each king
    // bucket, the biases, the output weights and the balance weights.
    double gradient[7][4];
} TEST_NETWORKS[] = {
    {256, 1, 1523763364,
     {144, -282, -48, 82, 308, -451, 10, 85, 3, 49, 9, 19, 79, -7, 111, -21},
     {144, -282, -48, 82, 308, -451, 10, 85, 0, 810, 0, 1, 419, 0, 22, -341},
     2.488e-1,
     {{9.391e-4, 5.839e-4, -9.942e-5, 3.783e-4},
      {2.199e-4, 2.299e-4, 2.065e-4, -3.256e-4},
      {5.863e-3, 2.874e-3, 5.912e-3, 3.517e-3},
      {3.578e-4, -3.212e-4, 9.037e-4, 2.651e-4}}},
    {256, 4, 2529842570,
     {-46, -133, 71, -49, 114, -142, -144, -145, 73, -81, 16, -26, 9, 24, -54, 66},
     {-46, -133, 71, -49, 114, -142, -144, -145, 4, -5, 1, -346, 349, 4, -3, 4},
     1.709e-1,
     {{3.237e-4, 1.926e-4, 1.665e-4, -1.163e-4},
      {4.139e-4, -1.720e-4, -7.097e-4, 2.117e-4},
      {2.946e-4, 3.356e-4, -2.127e-4, 1.451e-4},
      {3.883e-4, -1.472e-4, 4.067e-4, 9.391e-5},
      {1.898e-4, 5.021e-5, -3.263e-5, -3.898e-4},
      {4.875e-3, 1.881e-3, 5.848e-3, -8.576e-4},
      {3.453e-4, -4.167e-4, -8.832e-5, 7.548e-5}}},
    {512, 1, 3902570516,
     {87, -135, -153, 252, -513, 125, -194, 179, -2, -49, 70, -10, 145, 1, 54, -35},
     {87, -135, -153, 252, -513, 125, -194, 179, 0, -3, 4, -330, 485, 0, 10, -355},
     2.187e-1,
     {{1.229e-3, -1.711e-3, 5.217e-4, 7.533e-4},
      {2.999e-4, -9.391e-5, 8.974e-5, 5.568e-4},
      {8.088e-3, -2.365e-3, 3.027e-4, -4.247e-4},
      {3.170e-4, 2.156e-4, 5.518e-4, 6.684e-4}}},
    {512, 4, 1895407505,
     {-46, -336, -143, 201, 48, 0, 40, 240, -89, -120, 111, -85, -48, 61, -11, 142},
     {-46, -336, -143, 201, 48, 0, 40, 240, -5, -7, 6, -405, -9, 12, 0, 8},
     2.367e-1,
     {{4.590e-4, -8.490e-5, 9.895e-4, 3.237e-4},
      {8.230e-4, -4.108e-4, -6.863e-4, 3.909e-4},
      {6.314e-4, -3.052e-4, -4.309e-4, 1.006e-5},
      {5.843e-4, 1.738e-4, -1.124e-3, -1.395e-3},
      {3.236e-4, 3.373e-4, -1.045e-4, -6.819e-4},
      {8.362e-3, -3.315e-3, 6.706e-3, -3.194e-3},
      {3.777e-4, 3.911e-4, 7.842e-4, -1.551e-4}}},
    {768, 1, 2573247520,
     {-122, 101, 466, 426, -455, -390, -52, 219, -96, 308, 293, -69, 72, 13, 29, -16},
     {-122, 101, 466, 426, -455, -390, -52, 219, -6, 810, 18, -389, 412, 2, 5, -336},
     2.817e-1,
     {{1.023e-3, 9.785e-5, 4.969e-4, 3.847e-4},
      {3.183e-4, 8.586e-5, -2.679e-4, -3.808e-4},
      {6.821e-3, -3.590e-3, 1.053e-2, 6.156e-3},
      {2.701e-4, 4.762e-4, 2.377e-4, 3.443e-4}}},
    {768, 4, 170022753,
     {-160, 392, 12, -351, 75, -507, 31, 85, -58, -5, -121, -104, -65, 88, 39, -171},
     {-160, 392, 12, -351, 75, -507, 31, 85, -3, 0, -760, -424, -13, 17, 7, -491},
     1.970e-1,
     {{4.204e-4, 1.614e-4, 8.116e-4, -6.554e-4},
      {6.817e-4, -1.332e-3, 3.034e-4, 3.327e-4},
      {5.343e-4, -9.136e-5, 5.645e-4, -1.960e-4},
      {5.404e-4, 7.287e-4, 1.900e-5, -1.256e-4},
      {3.286e-4, 2.742e-4, 6.029e-5, -7.953e-5},
      {7.273e-3, 1.143e-4, 1.891e-2, 5.177e-3},
      {3.047e-4, -5.711e-6, 1.043e-4, -1.872e-4}}},
    {1024, 1, 2408501826,
     {197, -64, -401, 411, 234, 275, 163, -22, 78, 154, 248, -42, 61, -8, 224, -99},
     {197, -64, -401, 411, 234, 275, 163, -22, 4, 810, 15, -362, 401, 0, 44, -419},
     2.700e-1,
     {{1.433e-3, -7.483e-4, -1.552e-3, 7.169e-4},
      {3.946e-4, 1.586e-4, 6.505e-4, -6.215e-4},
      {9.855e-3, 3.196e-2, 1.881e-3, 8.793e-4},
      {2.866e-4, -2.534e-4, 3.929e-4, 2.792e-4}}},
    {1024, 4, 45169189,
     {618, 116, -637, 29, 78, 414, 106, 118, 3, 277, 293, 35, 124, 121, 94, 239},
     {618, 116, -637, 29, 78, 414, 106, 118, 0, 810, 18, 2, 464, 24, 18, 14},
     3.153e-1,
     {{4.725e-4, 2.773e-5, -1.292e-3, -8.753e-5},
      {5.749e-4, -2.208e-4, 1.510e-4, -9.141e-5},
      {8.411e-4, 3.322e-4, 2.946e-4, 1.792e-3},
      {4.342e-4, -6.344e-4, 1.622e-4, 6.771e-4},
      {3.941e-4, -3.453e-4, 3.228e-4, 4.048e-4},
      {8.312e-3, 6.429e-3, 1.921e-2, 7.650e-3},
      {3.243e-4, 4.421e-4, 4.305e-5, -1.674e-4}}},
};
