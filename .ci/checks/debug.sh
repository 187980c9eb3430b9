# The debugger against real engines, a slow Python one, and a slice of the planted faults.

# Each is correct, and each has another manner or needs another method.
for pair in stockfish:perft ethereal-chess:perft fairy-stockfish:perft sjeng:perft \
    glaurung:multipv toga2:multipv; do
    # Some write files into the folder that they are started in.
    (cd "$SCRATCH" && "$HALFMOVE" debug --engine "${pair%:*}" --time 10 --json >report.json) ||
        { cat "$SCRATCH/report.json"; exit 1; }
    grep -q "\"method\": \"${pair#*:}\"" "$SCRATCH/report.json"
done
(cd "$SCRATCH" && "$HALFMOVE" verify --engine sjeng coverage)
"$HALFMOVE" verify --engine ethereal-chess quick --max-depth 3

expect_status() {
    local wanted=$1 status=0
    shift
    "$@" > "$SCRATCH/out" 2>&1 || status=$?
    [ "$status" = "$wanted" ] || { cat "$SCRATCH/out"; echo "status $status from: $*"; exit 1; }
}

# Fairy-Max has a real fault: it refuses every move of a side with nine queens.
echo "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - ;D1 20" >"$SCRATCH/start.epd"
echo "1k1r4/4q1qq/4q3/1q6/5q2/2q5/r4qPP/2q3NK b - - ;D1 182" >"$SCRATCH/queens.epd"
expect_status 0 "$HALFMOVE" debug --engine fairymax --depth 1 --json "$SCRATCH/start.epd"
grep '"method": "refusal"' "$SCRATCH/out"
expect_status 1 "$HALFMOVE" debug --engine fairymax --first --depth 1 "$SCRATCH/queens.epd"
grep "Missing" "$SCRATCH/out"

expect_status 2 "$HALFMOVE" verify --engine glaurung
grep -q "To add perft" "$SCRATCH/out"

expect_status 1 "$HALFMOVE" debug --engine "$PYTHON tools/faulty/python_engine.py"
grep -q "Fault: en-passant" "$SCRATCH/out"

cargo build --quiet -p halfmove-faulty
"$PYTHON" tools/faulty/score.py debug quick --halfmove "$HALFMOVE" \
    --faulty "${CARGO_TARGET_DIR:-target}/debug/faulty" \
    --only pin-masks-merged hash-lacks-depth
