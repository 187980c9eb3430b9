# The engine is built and driven as OpenBench does it.

make -j EXE="$SCRATCH/engine" >/dev/null
# Another network, in the development profile: a second release build would take minutes.
network=tools/training/tests/first-release/narrow.nn
make -j EXE="$SCRATCH/narrow" EVALFILE="$PWD/$network" PROFILE=dev >/dev/null
"$PYTHON" .ci/checks/openbench.py "$SCRATCH" "$network" "$SHARED/books/unbalanced.epd" "$SHARED/syzygy"
