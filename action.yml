name: halfmove
description: Test a chess engine's move generator and its UCI
inputs:
  engine:
    description: The command that starts the engine, such as ./my-engine or python3 engine.py
    required: true
  commands:
    description: Which of verify, debug and check to run. An engine with no perft leaves out verify
    default: verify debug check
  verify-args:
    description: Suites and flags for halfmove verify
    default: coverage quick --max-depth 5
  debug-args:
    description: Suites and flags for halfmove debug
    default: ""
  check-args:
    description: Flags for halfmove check
    default: ""
  working-directory:
    description: The folder to run in
    default: .

runs:
  using: composite
  steps:
    # hashFiles sees only the caller's checkout.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src crates -type f | LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/halfmove
        key: halfmove-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # Away from the caller's checkout, whose toolchain file may name an older Rust.
      run: cd "$GITHUB_ACTION_PATH" && cargo install --locked --no-track --path . --root "$RUNNER_TEMP/halfmove"

    # Saved now, since a job that finds a fault would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/halfmove
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        HALFMOVE: ${{ runner.temp }}/halfmove/bin/halfmove
        ENGINE: ${{ inputs.engine }}
        COMMANDS: ${{ inputs.commands }}
        VERIFY_ARGS: ${{ inputs.verify-args }}
        DEBUG_ARGS: ${{ inputs.debug-args }}
        CHECK_ARGS: ${{ inputs.check-args }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
