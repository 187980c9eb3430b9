#!/usr/bin/env bash
# The work of action.yml: runs each command on the engine, and puts the reports in the job's summary.
# It keeps to bash 3.2, which is what macOS has.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

refuse() {
    echo "::error title=halfmove::$1"
    exit 2
}

# Runs one command, with ARGUMENTS split as a shell would but with nothing expanded.
run() {
    local command=$1 arguments=$2 words=("$1" --engine "$ENGINE") word status=0 token verdict
    if [[ $arguments == *[![:space:]]* ]]; then
        xargs printf '%s\0' <<<"$arguments" >"$scratch/words" || refuse "$command-args has an open quote"
        while IFS= read -r -d '' word; do words+=("$word"); done <"$scratch/words"
    fi
    # Reports quote the engine, whose lines must not pass for workflow commands or for Markdown.
    token=$RANDOM$RANDOM$RANDOM$RANDOM
    echo "::stop-commands::$token"
    "$HALFMOVE" "${words[@]}" </dev/null 2>&1 | tee "$scratch/report" || status=$?
    echo "::$token::"
    case $status in
    0) verdict=passed ;;
    1) verdict="found a fault" ;;
    *) verdict="could not run" ;;
    esac
    {
        printf '### halfmove %s %s\n\n' "$command" "$verdict"
        sed 's/^/    /;500q' "$scratch/report"
        echo
    } >>"$GITHUB_STEP_SUMMARY"
    ((status == 0)) || echo "::error title=halfmove::$command $verdict"
    ((status <= worst)) || worst=$status
}

[[ -n $ENGINE ]] || refuse "give the engine's command as the input engine"
read -r -a commands <<<"${COMMANDS//[,$'\n']/ }"
((${#commands[@]})) || refuse "the input commands is empty"
for command in "${commands[@]}"; do
    [[ $command =~ ^(verify|debug|check)$ ]] || refuse "the input commands takes only verify, debug and check"
done

worst=0
for command in "${commands[@]}"; do
    case $command in
    verify) run verify "$VERIFY_ARGS" ;;
    debug) run debug "$DEBUG_ARGS" ;;
    check) run check "$CHECK_ARGS" ;;
    esac
done
exit "$worst"
