# The GPU's program compiles, and on an emulator it agrees with the Rust code. No GPU is used.

gpu=tools/training/gpu
cuda=$PWD/target/ci/cuda
if [[ ! -f $cuda/targets/x86_64-linux/include/cublas_v2.h ]]; then
    # cuda-nvcc without its own g++, and cuBLAS's headers without its library: nothing is linked.
    micromamba create -q -y -p "$cuda" -c conda-forge cuda-nvcc-impl=13.0
    micromamba install -q -y -p "$cuda" -c conda-forge --no-deps libcublas-dev=13.1.0.3
fi
for flags in "" "-DWIDTH=768 -DBUCKETS=4"; do
    # shellcheck disable=SC2086
    "$cuda/bin/nvcc" -std=c++20 -O3 -arch=sm_90 -Werror all-warnings $flags -c $gpu/main.cu -o "$SCRATCH/gpu.o"
done

$gpu/emulator/build.sh -DWIDTH=256 -DBUCKETS=4 -o "$SCRATCH/gpu"
cargo build --quiet --locked --package halfmove-training
training=$PWD/target/debug/halfmove-training
stored=$PWD/tools/training/tests/first-release
narrow=$stored/narrow.nn
cd "$SCRATCH"
./gpu check

# Each program reads what the other writes.
"$training" starts starts --count 6
./gpu selfplay "$narrow" played.games --starts starts --starts-share 50 --games 12 --soft-nodes 2
"$training" summary played.games 2>&1 | grep "^12 games"
boards() {
    LC_ALL=C grep -aoP '(/\w+){7} [wb]' "$1"
}
diff <(boards starts) <(boards played.games | sed -n '2~2p')
./gpu train played.games --from "$narrow" --king-buckets 0011/2222 --steps 4 --output buckets.nn
"$training" selfplay more.games --network buckets.nn --games 2 --soft-nodes 20 --seed 1
./gpu train played.games more.games --from buckets.nn --steps 4 --output again.nn
for layer in threats scale; do
    "$training" train "$stored/self-play.games" --from "$narrow" --$layer --epochs 1 --output $layer.nn
    ./gpu train played.games --from $layer.nn --steps 4 --output without-$layer.nn
done
echo "gpu: it compiles, and agrees with the Rust code on an emulator"
