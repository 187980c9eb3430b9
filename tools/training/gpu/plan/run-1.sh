#!/usr/bin/env bash
# Builds and checks the programs, plays two generations at 500 soft nodes, and tries king buckets.
usage="FOLDER RESULTS HALFMOVE_TRAINING"
training=$(realpath -m "${3:-.}")
source "$(dirname "$0")/common.sh"

step "building"
for width in 512 768; do
    for name in "$width" "$width-buckets"; do
        nvcc -std=c++20 -O3 -arch=sm_90 -DWIDTH=$width -DBUCKETS="$([[ $name == *s ]] && echo 4 || echo 1)" \
            "$root/tools/training/gpu/main.cu" -lcublas -o "gpu-$name" &
        builds+=($!)
    done
done
rm -f ./*.starts
"$training" starts 1.starts --count 170000 --seed 1
for build in "${builds[@]}"; do
    wait "$build" || true
done

step "checking"
./gpu-512 check
# The last run does without any of these that is gone.
for program in gpu-512-buckets gpu-768 gpu-768-buckets; do
    timeout 30 "./$program" check || rm -fv "$program"
done

# The CPU has nothing else to do.
{
    "$training" starts 2.starts --count 170000 --seed 2
    "$training" starts 3.starts --count 350000 --seed 3
    "$training" starts 4.starts --count 70000 --seed 4
} &
starts=$!
cp "$root/crates/engine/src/eval/built-in.nn" player.nn
cp player.nn 0.nn
play 1 500 230
retrain 1 --steps 30000 --seconds 15 --decay 50
wait "$starts"
play 2 500 470
retrain 2 --steps 60000 --seconds 20 --decay 50

if [[ -x gpu-512-buckets ]]; then
    step "trying king buckets"
    timeout 30 ./gpu-512-buckets train ./*.games --from 2.nn --king-buckets $KING_BUCKETS --output trial.nn \
        --steps 40000 --seconds 12 --decay 50 && cp trial.nn "$results" &&
        compare gpu-512-buckets trial.nn 2.nn || rm -fv gpu-*-buckets
fi
step "done"
