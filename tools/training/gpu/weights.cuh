// A network's weights on the host, and its file, as in docs/training.md.
#pragma once

#include <algorithm>

#include "network.cuh"

// `name` says whose they are, for errors.
inline KingBuckets king_buckets(const string& layout, const string& name) {
    KingBuckets buckets;
    std::copy_n(layout.begin(), 32, buckets.layout);
    buckets.count = 1 + *std::max_element(buckets.layout, buckets.layout + 32);
    require(buckets.count <= MAX_KING_BUCKETS, name + " has too many king buckets");
    for (int bucket = 0; bucket < buckets.count; bucket++) {
        require(layout.find(char(bucket)) != string::npos, name + " must number its king buckets from 0 with no gap");
    }
    require(buckets.count <= BUCKETS, name + " needs a build with -DBUCKETS=" + to_string(buckets.count));
    return buckets;
}

// Reads text such as 0011/0011/2222, whose last rank repeats.
inline KingBuckets parse_king_buckets(const string& text) {
    const string DIGITS = "0123456789abcdef", FAULT = "--king-buckets takes up to 8 ranks of 4 digits, as in 0011/0011/2222";
    require(text.size() % 5 == 4 && text.size() < 40, FAULT);
    string layout;
    for (size_t at = 0; at < text.size(); at++) {
        size_t digit = DIGITS.find(tolower(u8(text[at])));
        require(at % 5 == 4 ? text[at] == '/' : digit != string::npos, FAULT);
        if (at % 5 != 4) layout += char(digit);
    }
    while (layout.size() < 32) layout += layout.substr(layout.size() - 4);
    return king_buckets(layout, "--king-buckets");
}

// Calls `visit` with the place in the planes of each weight of a network so wide, in a file's order.
inline void for_each_place(int width, int buckets, auto visit) {
    for (int row = 0; row < buckets * FEATURES; row++) {
        for (int at = 0; at < width; at++) visit(row / FEATURES * PLANE + row % FEATURES * WIDTH + at);
    }
    for (int row = BIAS_ROW; row < ROWS; row++) {
        for (int at = 0; at < width; at++) visit(row * WIDTH + at);
    }
    for (int at = BALANCES; at < WEIGHTS; at++) visit(at);
}

struct Weights {
    KingBuckets buckets;
    vector<short> planes = vector<short>(BUCKETS * PLANE);

    bool operator==(const Weights&) const = default;

    // Gives a network without king buckets these, each a copy of its features.
    void split_into(const KingBuckets& several) {
        buckets = several;
        for (int bucket = 1; bucket < buckets.count; bucket++) {
            std::copy_n(planes.begin(), FEATURES * WIDTH, planes.begin() + bucket * PLANE);
        }
    }

    // Overwrites the first neurons of a network without king buckets with those of a file. The threat
    // and scale layers are left out.
    void decode(const string& bytes, const string& name) {
        require(bytes.size() >= NETWORK_HEADER && bytes.starts_with(NETWORK_MARK), name + " is no network");
        int version = little_endian(&bytes[12], 2), width = little_endian(&bytes[14], 2);
        require(PLAIN_VERSION <= version && version <= SCALE_VERSION, name + " has format version " + to_string(version));
        require(width <= WIDTH, name + " is wider than this build's " + to_string(WIDTH));
        size_t next = NETWORK_HEADER + (version == PLAIN_VERSION ? 0 : 32);
        size_t count = version == SCALE_VERSION ? THREAT_AND_SCALE_WEIGHTS : version == THREATS_VERSION ? THREAT_WEIGHTS : 0;
        u32 checksum = crc32(bytes.data() + NETWORK_HEADER, bytes.size() - NETWORK_HEADER);
        require(bytes.size() > next && checksum == little_endian(&bytes[16], 4), name + " is damaged");
        if (version != PLAIN_VERSION) split_into(king_buckets(bytes.substr(NETWORK_HEADER, 32), name));
        for_each_place(width, buckets.count, [&](int) { count++; });
        bool fits_version = version != BUCKETED_VERSION || buckets.count > 1;
        require(width && width % 32 == 0 && fits_version && bytes.size() == next + 2 * count, name + " is damaged");
        if (version >= THREATS_VERSION) {
            const char* layers = version == SCALE_VERSION ? "threat and scale layers" : "threat layer";
            fprintf(stderr, "note: leaving out the %s of %s\n", layers, name.c_str());
        }
        for_each_place(width, buckets.count, [&](int at) {
            int weight = planes[at] = little_endian(&bytes[next], 2), row = at % PLANE / WIDTH;
            int limit = row < OUTPUT_ROWS ? MAX_HIDDEN_WEIGHT : MAX_OUTPUT_WEIGHT;
            if (row < ROWS && abs(weight) > limit) {
                require(false, name + " has a weight of " + to_string(weight) + ", and one beyond " + to_string(limit) + " could overflow");
            }
            next += 2;
        });
    }

    void read(const string& path) {
        string bytes;
        append_file(path, bytes);
        decode(bytes, path);
    }

    string encode() const {
        string bytes = NETWORK_MARK, body(buckets.layout, buckets.layout + (buckets.count > 1 ? 32 : 0));
        for_each_place(WIDTH, buckets.count, [&](int at) { append_little_endian(body, planes[at], 2); });
        append_little_endian(bytes, buckets.count > 1 ? BUCKETED_VERSION : PLAIN_VERSION, 2);
        append_little_endian(bytes, WIDTH, 2);
        append_little_endian(bytes, crc32(body.data(), body.size()), 4);
        return bytes + body;
    }
};
