#!/usr/bin/env bash
# Runs generations FIRST to LAST in the current folder. Each plays for SECONDS with the network before
# it, trains on the games of the last WINDOW generations, and matches the two networks.
set -euo pipefail
if (($# < 6)); then
    echo "usage: $0 PROGRAM FIRST LAST SECONDS SOFT_NODES WINDOW [flags for train]" >&2
    exit 2
fi
program=$1 first=$2 last=$3 seconds=$4 soft_nodes=$5 window=$6
shift 6

for ((number = first; number <= last; number++)); do
    echo "generation $number"
    player=$((number - 1)).nn
    "$program" selfplay "$player" "$number.games" --seconds "$seconds" --soft-nodes "$soft_nodes" --seed "$number"
    mapfile -t games < <(seq -f %g.games $((number > window ? number - window + 1 : 1)) "$number")
    "$program" train "${games[@]}" --from "$player" --output "$number.nn" --seed "$number" "$@"
    "$program" match "$number.nn" "$player" --games 4000 --soft-nodes 200
done
