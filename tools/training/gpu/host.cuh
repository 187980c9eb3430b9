// What the commands share on the host: errors, flags, files and the GPU's memory.
#pragma once

#include <charconv>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "warp.cuh"

using std::string, std::to_string, std::vector;

inline void require(bool holds, const string& fault) {
    if (!holds) throw std::runtime_error(fault);
}

inline void check(cudaError_t status) {
    require(status == cudaSuccess, string("the GPU failed: ") + cudaGetErrorString(status));
}

inline double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// A command's words and its `--name value` flags.
struct Arguments {
    vector<string> words;
    std::map<string, string> flags;

    Arguments(char** next) {
        while (*next) {
            string word = *next++;
            if (!word.starts_with("--")) {
                words.push_back(word);
                continue;
            }
            require(*next, word + " needs a value");
            flags[word] = *next++;
        }
    }

    // Empty if the flag is absent.
    string text(const string& name) {
        auto flag = flags.extract(name);
        return flag ? flag.mapped() : "";
    }

    u32 number(const string& name, u32 value, u32 low, u32 high) {
        if (!flags.contains(name)) return value;
        string digits = text(name);
        auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        require(error == std::errc() && !*end && low <= value && value <= high,
                name + " takes a number from " + to_string(low) + " to " + to_string(high));
        return value;
    }

    void refuse_others() const {
        if (!flags.empty()) require(false, "this command has no flag " + flags.begin()->first);
    }
};

inline void append_file(const string& path, string& bytes) {
    require(std::filesystem::is_regular_file(path), path + " is no file");
    size_t start = bytes.size(), size = std::filesystem::file_size(path);
    bytes.resize(start + size);
    require(!!std::ifstream(path, std::ios::binary).read(bytes.data() + start, size), "cannot read " + path);
}

// Called before the work, so that none is wasted and no file is lost.
inline void require_new(const string& path) {
    require(!std::filesystem::exists(path), path + " exists already");
    require(!std::filesystem::exists(path + ".part"), path + ".part exists already");
    require(!!std::ofstream(path + ".part"), "cannot write " + path);
    std::filesystem::remove(path + ".part");
}

// A kill leaves the whole file or none.
inline void write_file(const string& path, const string& bytes) {
    require(!!std::ofstream(path + ".part", std::ios::binary).write(bytes.data(), bytes.size()).flush(),
            "cannot write " + path);
    std::filesystem::rename(path + ".part", path);
}

inline void append_little_endian(string& bytes, u32 number, int length) {
    for (int at = 0; at < length; at++) bytes += char(number >> 8 * at);
}

__host__ __device__ inline u32 little_endian(const char* bytes, int length) {
    u32 number = 0;
    for (int at = 0; at < length; at++) number |= u32(u8(bytes[at])) << 8 * at;
    return number;
}

__host__ __device__ inline u32 crc32(const char* bytes, size_t length, u32 so_far = 0) {
    u32 remainder = ~so_far;
    for (size_t at = 0; at < length; at++) {
        remainder ^= u8(bytes[at]);
        for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder & 1) * 0xedb88320;
    }
    return ~remainder;
}

// An array in the GPU's memory.
template <class T>
struct Buffer {
    T* data = nullptr;
    size_t size;

    explicit Buffer(size_t size) : size(size) {
        check(cudaMalloc(&data, size * sizeof(T)));
        clear();
    }

    Buffer(const T* items, size_t size) : Buffer(size) {
        check(cudaMemcpy(data, items, size * sizeof(T), cudaMemcpyHostToDevice));
    }

    explicit Buffer(const vector<T>& items) : Buffer(items.data(), items.size()) {}
    Buffer(const Buffer&) = delete;
    ~Buffer() { cudaFree(data); }

    void clear() { check(cudaMemset(data, 0, size * sizeof(T))); }

    // Waits for the kernels launched so far.
    vector<T> first(size_t count) const {
        vector<T> items(count);
        check(cudaMemcpy(items.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost));
        return items;
    }
};

template <class... Parameters, class... Values>
void launch(void (*kernel)(Parameters...), size_t warps, Values... values) {
#ifdef __CUDACC__
    kernel<<<warps, 32>>>(values...);
#else
    emulator::launch(warps, [&] { kernel(values...); });
#endif
    check(cudaGetLastError());
}
