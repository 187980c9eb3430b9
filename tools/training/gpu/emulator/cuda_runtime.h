// As much of CUDA as the program uses, on one core of the host, to test its logic without a GPU.
//
// Warps run one after another. A warp's lanes are coroutines, which take turns from one collective
// operation to the next. So races between warps, alignment faults and speed do not show here.
#pragma once

#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <numeric>

#define __host__
#define __device__
#define __global__
#define __shared__
#define __grid_constant__
#define __launch_bounds__(...)
#define __expf expf
#define __log2f log2f

inline struct {
    unsigned x;
} threadIdx, blockIdx;

namespace emulator {

// The last place is the launcher's.
inline jmp_buf places[33];
inline std::function<void()> kernel;
// A lane may offer its next value while later lanes still read the last, so there are two sets.
inline std::array<uint32_t, 32> offers[2];
inline int round_number, operation;

// Runs the other lanes up to the same operation, which is named by its line.
inline void take_turns(int line) {
    unsigned lane = threadIdx.x;
    if (lane == 0) operation = line;
    if (operation != line) fputs("the lanes of a warp took different branches\n", stderr), abort();
    if (lane == 31) round_number++;
    if (!_setjmp(places[lane])) _longjmp(places[lane < 31 ? lane + 1 : line ? 0 : 32], 1);
    threadIdx.x = lane;
}

inline const std::array<uint32_t, 32>& exchange(uint32_t value, int line = __builtin_LINE()) {
    auto& values = offers[round_number % 2];
    values[threadIdx.x] = value;
    take_turns(line);
    return values;
}

inline void run_lane(int lane) {
    if (!_setjmp(places[lane])) _longjmp(places[32], 1);
    for (threadIdx.x = lane;; take_turns(0)) kernel();
}

// ucontext only makes the stacks, since each of its switches costs a system call.
inline void make_lane(int lane) {
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = {malloc(1 << 18), 0, 1 << 18};
    makecontext(&context, reinterpret_cast<void (*)()>(run_lane), 1, lane);
    if (!_setjmp(places[32])) setcontext(&context);
}

inline void launch(size_t warps, std::function<void()> body) {
    for (static int lanes = 0; lanes < 32; lanes++) make_lane(lanes);
    kernel = body;
    for (blockIdx.x = 0; blockIdx.x < warps; blockIdx.x++) {
        if (!_setjmp(places[32])) _longjmp(places[0], 1);
    }
}

inline uint64_t nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class T>
T fold(T value, auto combine, int line = __builtin_LINE()) {
    const auto& values = exchange(value, line);
    return std::accumulate(values.begin() + 1, values.end(), T(values[0]), combine);
}

}  // namespace emulator

inline void __syncwarp() { emulator::exchange(0); }
inline uint32_t __ballot_sync(uint32_t, bool holds) { return emulator::fold(uint32_t(holds) << threadIdx.x, std::bit_or()); }
inline uint32_t __reduce_or_sync(uint32_t, uint32_t bits) { return emulator::fold(bits, std::bit_or()); }
inline int __reduce_add_sync(uint32_t, int value) { return emulator::fold(uint32_t(value), std::plus()); }
inline int __reduce_max_sync(uint32_t, int value) { return emulator::fold(value, [](int a, int b) { return std::max(a, b); }); }
inline int __reduce_min_sync(uint32_t, int value) { return emulator::fold(value, [](int a, int b) { return std::min(a, b); }); }

template <class T>
T __shfl_sync(uint32_t, T value, unsigned lane) {
    return std::bit_cast<T>(emulator::exchange(std::bit_cast<uint32_t>(value))[lane % 32]);
}
template <class T>
T __shfl_xor_sync(uint32_t lanes, T value, unsigned bits) { return __shfl_sync(lanes, value, threadIdx.x ^ bits); }
template <class T>
T __shfl_up_sync(uint32_t lanes, T value, unsigned by) {
    return __shfl_sync(lanes, value, threadIdx.x - (threadIdx.x < by ? 0 : by));
}

struct alignas(16) uint4 {
    uint32_t x, y, z, w;
};

inline int min(int a, int b) { return std::min(a, b); }
inline int max(int a, int b) { return std::max(a, b); }
inline int __popc(uint32_t bits) { return std::popcount(bits); }
inline int __popcll(uint64_t bits) { return std::popcount(bits); }
inline int __clzll(uint64_t bits) { return std::countl_zero(bits); }
inline int __ffs(uint32_t bits) { return __builtin_ffs(bits); }
inline float __saturatef(float value) { return std::clamp(value, 0.0f, 1.0f); }
auto __ldg(const auto* place) { return *place; }
auto atomicAdd(auto* place, auto value) {
    auto before = *place;
    *place += value;
    return before;
}

inline uint64_t __brevll(uint64_t bits) {
    uint64_t reversed = 0;
    for (; bits; bits &= bits - 1) reversed |= 1ull << (63 - std::countr_zero(bits));
    return reversed;
}

inline uint32_t __vimin_s16x2_relu(uint32_t a, uint32_t b) {
    auto clipped = [&](int shift) { return max(min(short(a >> shift), short(b >> shift)), 0) << shift; };
    return clipped(0) | clipped(16);
}

enum cudaError_t { cudaSuccess, cudaErrorMemoryAllocation };
enum { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaDevAttrMultiProcessorCount };

inline const char* cudaGetErrorString(cudaError_t) { return "out of memory"; }
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaDeviceGetAttribute(int* count, int, int) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaMemset(void* to, int byte, size_t size) { return memset(to, byte, size), cudaSuccess; }
inline cudaError_t cudaMemsetAsync(void* to, int byte, size_t size) { return cudaMemset(to, byte, size); }
inline cudaError_t cudaMemcpy(void* to, const void* from, size_t size, int) { return memcpy(to, from, size), cudaSuccess; }
inline void cudaFree(void* memory) { free(memory); }
template <class T>
cudaError_t cudaMalloc(T** memory, size_t size) {
    return (*memory = static_cast<T*>(malloc(size))) ? cudaSuccess : cudaErrorMemoryAllocation;
}
