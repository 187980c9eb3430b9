// cuBLAS's one product that the program uses: matrices lie column by column, and the first is not transposed.
#pragma once

#include <vector>

#include "cuda_fp16.h"

using cublasHandle_t = int;
enum { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_SUPPORTED };
enum { CUBLAS_OP_N, CUBLAS_OP_T, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT };

inline int cublasCreate(cublasHandle_t*) { return CUBLAS_STATUS_SUCCESS; }

inline int cublasGemmEx(cublasHandle_t, int a_op, int b_op, int m, int n, int k, const float* alpha, const void* a,
                        int, int a_stride, const void* b, int, int b_stride, const float* beta, void* c, int c_type,
                        int c_stride, int, int) {
    if (a_op != CUBLAS_OP_N || *alpha != 1 || *beta != 0) return CUBLAS_STATUS_NOT_SUPPORTED;
    for (int column = 0; column < n; column++) {
        std::vector<float> sums(m);
        for (int inner = 0; inner < k; inner++) {
            float factor = static_cast<const half*>(b)[b_op == CUBLAS_OP_N ? column * b_stride + inner : inner * b_stride + column];
            for (int row = 0; factor && row < m; row++) sums[row] += factor * static_cast<const half*>(a)[inner * a_stride + row];
        }
        if (c_type == CUDA_R_32F) std::copy_n(sums.begin(), m, static_cast<float*>(c) + column * c_stride);
        else std::copy_n(sums.begin(), m, static_cast<half*>(c) + column * c_stride);
    }
    return CUBLAS_STATUS_SUCCESS;
}
