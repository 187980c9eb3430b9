#!/usr/bin/env bash
# Plays at 2,000 soft nodes, and trains three candidates on all the games, ending on the deepest.
usage="FOLDER RESULTS"
source "$(dirname "$0")/common.sh"

play 4 2000 180
# Pieces that `cat` joins. A reader skips the game that is torn at the end.
head -c 48000000 4.games | split -b 16000000 -d - "$results/deep.games."

# A file that is named thrice counts thrice.
candidate() {
    local program=gpu-$1 network=$1.nn seconds=$2 buckets=()
    [[ $1 == *-buckets ]] && buckets=(--king-buckets "$KING_BUCKETS")
    step "$network"
    "./$program" train ./*.games --from player.nn --output "broad-$network" "${buckets[@]}" \
        --steps 150000 --seconds "$seconds" --decay 30 &&
        cp "broad-$network" "$results/$network" &&
        "./$program" train 3.games 4.games 4.games 4.games --from "broad-$network" --output "$network" \
            --steps 12000 --seconds 6 --rate 150 --decay 30 &&
        cp "$network" "$results" &&
        compare "$program" "$network" 0.nn
}

candidate 512 35 || echo "512.nn failed"
if [[ -x gpu-512-buckets ]]; then
    candidate 512-buckets 50 || echo "512-buckets.nn failed"
fi
if [[ -x gpu-768-buckets ]]; then
    candidate 768-buckets 65
elif [[ -x gpu-768 ]]; then
    candidate 768 65
fi
step "done"
