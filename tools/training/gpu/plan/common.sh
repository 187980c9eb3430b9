# What the three runs share. Each takes a FOLDER, which they all use, and one for its RESULTS.
set -euo pipefail
if (($# != $(wc -w <<<"$usage"))); then
    echo "usage: $0 $usage" >&2
    exit 2
fi
root=$(realpath "$(dirname "$0")/../../../..")
mkdir -p "$1" "$2"
results=$(realpath "$2")
cd "$1"
exec > >(tee "$results/log.txt") 2>&1

# The corner, the middle of the first two ranks, the next two ranks, and the far half.
KING_BUCKETS=0011/0011/2222/2222/3333

step() {
    echo "== $1 ($SECONDS s in)"
}

# Plays NUMBER.games with player.nn until the run is UNTIL seconds old.
play() {
    local number=$1 soft_nodes=$2 until=$3
    step "games $number"
    ./gpu-512 selfplay player.nn "$number.games" --starts "$number.starts" --soft-nodes "$soft_nodes" \
        --seconds $((until - SECONDS > 10 ? until - SECONDS : 10)) --games 4000000 --seed "$number"
}

# Trains NUMBER.nn on all the games. It becomes the player, unless it loses to the one that is.
retrain() {
    local number=$1 verdict
    shift
    step "network $number"
    ./gpu-512 train ./*.games --from player.nn --output "$number.nn" --seed "$number" "$@"
    cp "$number.nn" "$results"
    verdict=$(compare gpu-512 "$number.nn" player.nn)
    echo "$verdict"
    [[ $verdict == *": -"* ]] || cp "$number.nn" player.nn
}

compare() {
    local elo
    elo=$("./$1" match "$2" "$3" --games 8000 --soft-nodes 300 --seconds 10) || return
    echo "$2 against $3: $elo"
}
