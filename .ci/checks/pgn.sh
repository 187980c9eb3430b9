# Every shared game against python-chess, before and after halfmove rewrites it; selections and
# books against pgn-extract and Polyglot; flat memory.

"$PYTHON" .ci/checks/pgn_against_python_chess.py "$HALFMOVE" "$SHARED"/pgn/*.pgn
"$PYTHON" .ci/checks/pgn_selection.py "$HALFMOVE" "$SHARED/pgn/lichess.pgn"
"$PYTHON" .ci/checks/pgn_memory.py "$HALFMOVE" "$SHARED/pgn/lichess.pgn" 1000 1
"$PYTHON" .ci/checks/pgn_memory.py "$HALFMOVE" "$SHARED/pgn/lichess.pgn" 500 2
"$PYTHON" .ci/checks/pgn_memory.py "$HALFMOVE" "$SHARED/pgn/lichess.pgn" 300 1 zstd
