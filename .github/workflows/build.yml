# Tests every push on three systems. A tag such as v0.1.0 also drafts a release with the binaries,
# the wheels and the source distribution. Nothing is sent to a package registry.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that Cargo.toml promises.
  RUST: "1.94"

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile default && rustup default "$RUST"
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, so that the binary asks for an old C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"

      - run: cargo test --workspace --locked --no-fail-fast

      - name: Build and pack the binary
        run: |
          name=halfmove-$TARGET
          cargo install --locked --no-track --path . --root "$name"
          halfmove=$name/bin/halfmove
          "$halfmove" verify
          "$halfmove" man --out "$name/share/man/man1"
          mkdir dist "$name/completions"
          for shell in bash zsh fish powershell; do
            "$halfmove" completions "$shell" > "$name/completions/$shell"
          done
          cp README.md LICENSE-APACHE LICENSE-MIT "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - name: Add the command to the wheel
        if: runner.os != 'Linux'
        run: python python/build-support/backend.py

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          rust-toolchain: ${{ env.RUST }}
          manylinux: auto
          # In the container, so that the command asks for as old a C library as the module does.
          before-script-linux: CARGO_TARGET_DIR=/tmp/command python3.12 ${{ github.workspace }}/python/build-support/backend.py
          args: --release --locked --out ../dist --target-dir ../target/wheel

      - name: Test the wheel
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[dask]" -r .ci/requirements.txt
          HALFMOVE=$GITHUB_WORKSPACE/halfmove-$TARGET/bin/halfmove python -m pytest python

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          command: sdist
          args: --out ../dist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, build, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd dist
          test -f "halfmove-${GITHUB_REF_NAME#v}.tar.gz" || { echo "the tag is not the version"; exit 1; }
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./* ../SHA256SUMS
