# The engine is built and driven as OpenBench does it.

make -j EXE="$SCRATCH/engine" >/dev/null
# Another network. A second release build would take minutes, so this one reuses the tests' build,
# whose profile and features it must have.
network=tools/training/tests/first-release/narrow.nn
make -j EXE="$SCRATCH/narrow" EVALFILE="$PWD/$network" PROFILE=dev \
    FEATURES=halfmove-chess/serde >/dev/null
"$PYTHON" .ci/checks/openbench.py "$SCRATCH" "$network" "$SHARED/books/unbalanced.epd" "$SHARED/syzygy"
