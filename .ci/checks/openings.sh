# The built-in names of openings against Lichess's list, which must also work as a user's own.

"$PYTHON" .ci/checks/openings.py "$HALFMOVE" "$SHARED/openings" "$SHARED/pgn/lichess.pgn"
