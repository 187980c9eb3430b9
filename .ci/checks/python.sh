# The Python package as it ships: the source distribution is built into a wheel outside the
# checkout, and the wheel is tested, with a real Dask cluster on loopback.

checkout=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
PATH=$(dirname "$PYTHON"):$PATH
cd "$SCRATCH"

(cd "$checkout/python" && CARGO_TERM_QUIET=true maturin sdist --out "$SCRATCH")
# With the archive's own dates, cargo would take changed files for old ones.
tar --touch -xzf halfmove-*.tar.gz
# The command's source must be there, but building it again would take minutes.
(cd halfmove-*/ && cargo tree --quiet --package halfmove >/dev/null && diff -r src "$checkout/src")
HALFMOVE_COMMAND=$HALFMOVE "$PYTHON" -m pip wheel --quiet --disable-pip-version-check --no-deps --no-build-isolation ./halfmove-*/
"$PYTHON" -m pip install --quiet --disable-pip-version-check --no-deps --target site halfmove-*.whl
export PYTHONPATH=$SCRATCH/site
site/bin/halfmove perft 3 2>/dev/null | grep -x "Nodes searched: 8902"

# -S hides every other package, Dask and NumPy included.
"$PYTHON" -S -c '
import halfmove
assert halfmove.verify() and halfmove.perft("startpos", 6) == 119_060_324
assert halfmove.to_arrays(["startpos"]).planes.shape == (1, 18, 8, 8)
'
if "$PYTHON" -S -m halfmove.cluster --help 2>refusal; then
    echo "Dask was not hidden" >&2
    exit 1
fi
grep -qF 'pip install distributed' refusal

"$PYTHON" -m mypy.stubtest halfmove._native
"$PYTHON" -m pytest --quiet -p no:cacheprovider "$checkout/python"

# The examples of docs/python-chess.md, on a tenth of the data.
"$PYTHON" "$checkout/python/benchmarks/guide.py" --scale 0.1 --rounds 1 \
    "$SHARED/pgn/lichess.pgn" "$SHARED/pgn/twic.pgn" "$SHARED/syzygy"
