# `check` finds nothing in halfmove, and the known faults of other engines. Then they solve and review.
# The long timeout leaves a loaded machine room, and costs nothing where every answer comes.

"$HALFMOVE" check --engine "$HALFMOVE" --timeout 60 | tee "$SCRATCH/own"
grep -q ' 0 failed, 0 with advice$' "$SCRATCH/own"

# ENGINE ends the CHECKS with this STATUS and these FINDINGS.
finds() {
    local engine=$1 checks=$2 expected="$3 $4" status=0 found
    "$HALFMOVE" check --engine "$engine" --only "$checks" --timeout 60 >"$SCRATCH/found" || status=$?
    found="$status $(sed -n 's/^\(breach\|advice\): //p' "$SCRATCH/found" | paste -s -d ,)"
    echo "$engine: $found"
    [ "$found" = "$expected" ]
}

reports=info-format,score,score-side,legal-pv,ponder-move,mate-score
finds stockfish "search,special-moves,castling-notation,searchmoves,ponder,$reports" 0 ""
finds ethereal-chess "searchmoves,huge-move-list,$reports" 1 searchmoves,huge-move-list
finds glaurung long-move-list,huge-move-list 0 huge-move-list

head -n 20 "$SHARED/tactics/mate-in-3.epd" |
    "$HALFMOVE" solve - --engine stockfish --depth 20 --threads 1 --hash 1 >"$SCRATCH/solved" || true
tail -n 1 "$SCRATCH/solved" | grep -E '^Solved (1[5-9]|20) of 20$'
for engine in stockfish ethereal-chess glaurung toga2; do
    echo '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0' |
        "$HALFMOVE" review - --engine "$engine" --depth 4 --threads 1 2>/dev/null >"$SCRATCH/review"
    grep -q 'Blunder: it allows mate in 1' <(tr '\n' ' ' <"$SCRATCH/review")
done
