# What is shipped compiles with the oldest Rust that Cargo.toml promises.

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if [[ $(rustc --version) != "rustc $oldest."* ]]; then
    toolchain=$PWD/target/ci/rust-$oldest
    [[ -x $toolchain/bin/cargo ]] || micromamba create -q -y -p "$toolchain" -c conda-forge "rust=$oldest"
    PATH=$toolchain/bin:$PATH
fi
rustc --version | grep -F "rustc $oldest."
cargo check --quiet --locked --package halfmove --features tune --target-dir target/ci/oldest-rust
