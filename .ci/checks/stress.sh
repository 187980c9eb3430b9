# Random UCI commands that race searches, a crowd of clients against `serve`, and self-play.
# `STRESS=full .ci/run stress` runs the full sizes, with self-play by a build with debug assertions.

commands=5000 rounds=4 games=2 player=$HALFMOVE
if [ "${STRESS:-}" = full ]; then
    commands=100000 rounds=40 games=20
    cargo build --locked --quiet
    player=${CARGO_TARGET_DIR:-target}/debug/halfmove
fi

"$PYTHON" .ci/checks/stress_uci.py "$HALFMOVE" "$SHARED/syzygy" "$commands"
HALFMOVE_DATA=$SCRATCH "$PYTHON" .ci/checks/stress_serve.py "$HALFMOVE" "$rounds"

play() {
    local name=$1
    shift
    "$HALFMOVE" match --engine "$player" --engine "$player" --games "$games" --nodes 2000 --shuffle 1 \
        --first option.Threads=2 --option "SyzygyPath=$SHARED/syzygy" --json --pgn "$SCRATCH/$name.pgn" \
        "$@" >"$SCRATCH/$name.json"
    "$PYTHON" .ci/checks/matches.py "$SCRATCH/$name.json" "$SCRATCH/$name.pgn"
}

play standard --book "$SHARED/books/unbalanced.epd"
play chess960 --chess960
