// The 32 lanes of a warp, which work on one position together.
#pragma once

#include <cstdint>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = unsigned long long;

constexpr u32 ALL_LANES = ~0u;

// A block is one warp, so the compiler can tell that its lanes take the same branches.
__device__ inline int lane() { return threadIdx.x; }
__device__ inline u32 warp_number() { return blockIdx.x; }

// Every lane must call these, and gets the same answer.
__device__ inline u32 lanes_where(bool holds) { return __ballot_sync(ALL_LANES, holds); }
__device__ inline u32 of_lane(int number, u32 value) { return __shfl_sync(ALL_LANES, value, number); }
__device__ inline u32 joined(u32 bits) { return __reduce_or_sync(ALL_LANES, bits); }
__device__ inline int total(int value) { return __reduce_add_sync(ALL_LANES, value); }
__device__ inline int greatest(int value) { return __reduce_max_sync(ALL_LANES, value); }
__device__ inline int least(int value) { return __reduce_min_sync(ALL_LANES, value); }

__device__ inline u64 joined(u64 bits) { return u64(joined(u32(bits >> 32))) << 32 | joined(u32(bits)); }

__device__ inline float total(float value) {
    for (int stride = 16; stride; stride /= 2) value += __shfl_xor_sync(ALL_LANES, value, stride);
    return value;
}

// The sum over this lane and those before it.
__device__ inline int running_total(int value) {
    for (int stride = 1; stride < 32; stride *= 2) {
        int earlier = __shfl_up_sync(ALL_LANES, value, stride);
        if (lane() >= stride) value += earlier;
    }
    return value;
}

// Stores a value that all lanes agree on, after they have read the old one.
template <class T, class V>
__device__ inline void store_once(T& place, V value) {
    __syncwarp();
    if (lane() == 0) place = value;
    __syncwarp();
}

// SplitMix64.
struct Random {
    u64 state;

    __host__ __device__ u64 next() {
        u64 bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    __host__ __device__ u32 below(u32 limit) { return (next() >> 32) * limit >> 32; }
};
