# Under a 2 GB cap, endless or oversized input is refused with its cause, and large requests still work.

ulimit -v 2000000
fen="4k3/8/8/8/8/8/8/4K2R w K -"

# expect STATUS TEXT ARGUMENT...: halfmove must end so, and print TEXT.
expect() {
    local status=0
    timeout 60 "$HALFMOVE" "${@:3}" >"$SCRATCH/said" 2>&1 || status=$?
    if ((status != $1)) || ! grep -qF -- "$2" "$SCRATCH/said"; then
        echo "halfmove ${*:3}: expected status $1 and \"$2\", got status $status and:"
        tail -n 5 "$SCRATCH/said" | cut -c 1-300
        return 1
    fi
}

# The pipe that feeds a refusal breaks.
repeat() {
    yes -- "$1" | head -n "$2" || true
}

expect 2 "over the limit of 64 MiB" verify /dev/zero
expect 2 "over the limit of 64 MiB" verify <(yes "")
expect 2 "over the limit of 64 MiB" verify <(yes "[")
expect 2 "stopped reading after 10000 faults" verify <(repeat y 1000000)
expect 2 "stopped reading after 10000 faults" verify <(repeat '{"version":2}' 1000000)
expect 2 "bad JSON" verify <(repeat "[" 1000000)
expect 2 "over the limit of 1048576 bytes" verify <(repeat , 2000000 | tr -d '\n')
expect 2 "over the limit of 250000 positions" verify <(repeat "$fen ;D1 15" 250001)
expect 2 "a depth of at most 100" verify <(echo "$fen ;D101 1")

expect 2 "no game ends within 32 MiB" pgn /dev/zero
expect 2 "no game ends within 32 MiB" pgn <(yes)
expect 2 "no game ends within 32 MiB" pgn <(yes "{comment}") --to pgn
expect 2 "faulty games in a row" pgn <(yes "no move *")
expect 1 "10000 nested variations" pgn <(repeat "e4 (" 1000000) --to pgn
expect 1 "500000 plies" pgn <(repeat "Nf3 Nf6 Ng1 Ng8" 200000) --to pgn
expect 1 "1000 tags" pgn <(repeat '[Tag "value"]' 100000)

expect 2 "0..=100" perft 101
expect 2 "1..=1024" perft 1 --threads 1025
expect 2 "cannot allocate 4000 MB" perft 1 --hash 4000
expect 0 "Nodes searched: 3195901860" perft 7 --threads 1024
expect 0 "Nodes searched: 3195901860" perft 7 --threads 1024 --hash 1400

expect 0 "Nodes searched: 8902" perft 3 --job "$SCRATCH/job"
(
    # A lower cap, so that files too large for it are quick to read.
    ulimit -v 250000
    truncate -s 250M "$SCRATCH/job/counts.txt"
    expect 0 "Nodes searched: 8902" perft 3 --job "$SCRATCH/job"
    truncate -s 0 "$SCRATCH/job/job.txt"
    truncate -s 250M "$SCRATCH/job/job.txt"
    expect 2 "is damaged" perft 3 --job "$SCRATCH/job"
)

expect 2 "prints without end" debug --engine yes
expect 2 "65536" debug --engine "cat /dev/zero"
expect 0 "none failed" verify --engine "$HALFMOVE" --threads 256 --max-depth 1
# An engine that gets through its greeting, and then answers in long lines without end.
cat >"$SCRATCH/flood" <<'END'
read -r _; echo uciok; read -r _; echo readyok
exec yes "$(printf 'e2e4 1 %.0s' {1..8000})"
END
expect 2 "no perft command" debug --engine "bash $SCRATCH/flood" --perft-command "go perft {depth}"
