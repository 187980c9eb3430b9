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
  checks:
    runs-on: ubuntu-latest
    # Debian's engines and browsers are the ones that the checks know.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # The promises are checked against the first release's commit.
          fetch-depth: 0
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          apt-get update -qq && apt-get install -y -qq python3-dev python3-venv
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run --no-data

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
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
          HALFMOVE=$(python -c 'import shutil; print(shutil.which("halfmove"))') python -m pytest python

      - name: Pack the binary
        run: |
          name=halfmove-$TARGET
          # The wheel's command, which on Linux asks for an old C library.
          mkdir -p "$name/bin" "$name/completions"
          python -m zipfile -e dist/*.whl unpacked
          install unpacked/*.data/scripts/halfmove* "$name/bin"
          halfmove=$name/bin/halfmove
          "$halfmove" verify
          "$halfmove" man --out "$name/share/man/man1"
          for shell in bash zsh fish powershell; do
            "$halfmove" completions "$shell" > "$name/completions/$shell"
          done
          cp README.md LICENSE-APACHE LICENSE-MIT "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - name: Try the Action on it
        if: runner.os == 'Linux'
        uses: ./
        with:
          engine: halfmove-${{ matrix.target }}/bin/halfmove

      - uses: actions/upload-artifact@v7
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
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, build, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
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
