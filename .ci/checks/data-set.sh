# The data set is what its seed gives, and outside programs agree with it as deep as time allows.

data=crates/suite/data

for suite in standard chess960; do
    "$HALFMOVE" suite generate "$suite" --depth 3 | cmp - <(sed 's/ ;D4 .*//' "$data/$suite.epd")
done
for suite in coverage coverage960; do
    "$HALFMOVE" suite generate "$suite" | cmp - "$data/$suite.epd"
done
echo "the seed gives the committed positions"

"$HALFMOVE" verify standard chess960 --max-depth 4
"$PYTHON" "$data/confirm.py" quick coverage coverage960 --uci stockfish
"$PYTHON" "$data/confirm.py" standard chess960 --uci stockfish --min-depth 3 --max-depth 3
"$PYTHON" "$data/confirm.py" standard chess960 --uci stockfish --min-depth 5 --max-depth 5 --per-theme 2
