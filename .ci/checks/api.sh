# A program written against the first release's crates still compiles, by cargo-semver-checks.

first_release=1fd6c27
if ! git cat-file -e "$first_release^{commit}" 2>/dev/null; then
    echo "the first release, $first_release, is not in this clone: git fetch --unshallow" >&2
    exit 1
fi
mapfile -t crates < <(git ls-tree --name-only "$first_release:crates")
target=${CARGO_TARGET_DIR:-$PWD/target}

if grep '^halfmove-.*path = "crates/' Cargo.toml | grep -v 'version = "='; then
    echo "these crates are not pinned exactly, so they could be mixed with those of other releases" >&2
    exit 1
fi

# Left to itself, the tool would build each crate's dependencies apart, twenty times in all. It reads
# rustdoc's JSON, which is unstable. Only rustdoc is told so, or cargo would rebuild the dependencies.
cat >"$SCRATCH/rustdoc" <<'END'
#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"
END
chmod +x "$SCRATCH/rustdoc"

# Describes the crates of the workspace in FOLDER, as BUILD/doc/*.json.
describe() {
    local folder=$1 build=$2
    rm -f "$build"/doc/halfmove_*.json
    RUSTDOC=$SCRATCH/rustdoc \
        RUSTDOCFLAGS="-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow" \
        cargo doc --quiet --locked --no-deps --lib --manifest-path "$folder/Cargo.toml" --target-dir "$build" \
        "${crates[@]/#/--package=halfmove-}" --features halfmove-chess/serde
}

# In one build folder, cargo would take each release's crates for the other's.
mkdir "$SCRATCH/first-release"
git archive "$first_release" | tar -x -C "$SCRATCH/first-release"
describe "$SCRATCH/first-release" "$target/first-release"
describe . "$target"

status=0
for crate in "${crates[@]}"; do
    echo "halfmove-$crate"
    # Whatever the version numbers say, only additions pass.
    cargo semver-checks --release-type minor \
        --baseline-rustdoc "$target/first-release/doc/halfmove_$crate.json" \
        --current-rustdoc "$target/doc/halfmove_$crate.json" || status=1
done
exit "$status"
