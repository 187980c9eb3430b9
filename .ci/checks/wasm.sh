# The rules crate builds for WebAssembly, with all its features.

target=wasm32-unknown-unknown
if [[ ! -d $(rustc --print target-libdir --target $target) ]] && ! rustup target add $target 2>/dev/null; then
    # conda-forge packs the same standard library as rustup does.
    version=$(rustc --version | cut -d ' ' -f 2)
    sysroot=$PWD/target/ci/wasm-$version
    [[ -d $sysroot/lib/rustlib/$target ]] ||
        micromamba create -q -y -p "$sysroot" -c conda-forge --no-deps "rust-std-$target=$version"
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="--sysroot=$sysroot"
fi
cargo build --quiet --locked --package halfmove-chess --all-features --target $target --config profile.dev.opt-level=0
echo "wasm: halfmove-chess builds for $target"
