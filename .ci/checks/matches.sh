# Short matches between real engines, whose games python-chess must replay to the same results.

play() {
    local name=$1
    shift
    "$HALFMOVE" match --depth 2 --games 4 --concurrency 2 --json --pgn "$SCRATCH/$name.pgn" "$@" \
        >"$SCRATCH/$name.json"
    "$PYTHON" .ci/checks/matches.py "$SCRATCH/$name.json" "$SCRATCH/$name.pgn"
}

play epd --engine glaurung --engine toga2 --option OwnBook=false --first option.Threads=1 \
    --book "$SHARED/books/unbalanced.epd" --shuffle 1
play pgn --engine "$HALFMOVE" --engine ethereal-chess --book "$SHARED/books/balanced.pgn"
play chess960 --engine stockfish --engine "$HALFMOVE" --chess960 --shuffle 1
play chess960-book --engine stockfish --engine ethereal-chess --book "$SHARED/books/chess960.epd"
play ponder --engine stockfish --engine "$HALFMOVE" --ponder --book "$SHARED/books/unbalanced.epd" \
    --book-start 100

# A tournament that is killed again and again, and adjudication by tablebases.
"$PYTHON" .ci/checks/tournament.py "$HALFMOVE" "$SHARED/books/unbalanced.epd" "$SHARED/syzygy" "$SCRATCH"
