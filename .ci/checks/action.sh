# The script of the GitHub Action passes a sound engine, fails a faulty one and refuses bad inputs.

export GITHUB_STEP_SUMMARY=$SCRATCH/summary COMMANDS="verify, debug check"
export VERIFY_ARGS="quick --max-depth 2" DEBUG_ARGS="--fen kiwipete --depth 2" CHECK_ARGS="--only search --timeout 60"

# The script must end with STATUS, and have printed or summed up each TEXT.
ends() {
    local wanted=$1 status=0 text
    : >"$GITHUB_STEP_SUMMARY"
    bash .github/action.sh >"$SCRATCH/said" 2>&1 || status=$?
    for text in "${@:2}"; do
        if ((status != wanted)) || ! grep -qF -- "$text" "$SCRATCH/said" "$GITHUB_STEP_SUMMARY"; then
            cat "$SCRATCH/said" >&2
            echo "expected status $wanted and \"$text\", got status $status" >&2
            return 1
        fi
    done
}

ENGINE=stockfish ends 0 "verify passed" "debug passed" "check passed"
ENGINE=glaurung ends 2 "verify could not run" "debug passed" "check passed"
ENGINE="$PYTHON tools/faulty/python_engine.py" COMMANDS=debug DEBUG_ARGS=--first \
    ends 1 "debug found a fault" "    Fault: en-passant"
ENGINE=stockfish COMMANDS=debug DEBUG_ARGS="--fen '\$(echo startpos)'" ends 2 "\$(echo"
ENGINE=stockfish COMMANDS=debug DEBUG_ARGS="--fen 'open" ends 2 "open quote"
ENGINE=stockfish COMMANDS=perft ends 2 "only verify, debug and check"
ENGINE="" ends 2 "the input engine"
echo "action: its script passes, fails and refuses as it should"
