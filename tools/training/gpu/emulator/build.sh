#!/usr/bin/env bash
# Builds the GPU's program for the host, with small batches. The arguments go to g++, as in `-o gpu`.
set -euo pipefail
here=$(dirname "$0")

# The lanes jump between stacks, which a fortified longjmp forbids.
g++ -std=c++20 -O1 -march=native -fno-strict-aliasing -fwrapv -Wno-narrowing -U_FORTIFY_SOURCE \
    -DBATCH=128 -DGAMES_PER_HELD_OUT=3 -I "$here" -include cuda_runtime.h -x c++ "$here/../main.cu" "$@"
