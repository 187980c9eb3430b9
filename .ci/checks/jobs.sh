# A job that is killed at ten seeded moments, some of them as it starts, ends with the right count.

folder=$SCRATCH/job
job=("$HALFMOVE" perft 8 --job "$folder")
units=5362

recorded() {
    if [ -f "$folder/counts.txt" ]; then wc -l <"$folder/counts.txt"; else echo 0; fi
}

RANDOM=8
for round in {1..10}; do
    before=$(recorded)
    # One thread and no table leave most of the work undone, on any machine.
    "${job[@]}" --threads 1 --hash 0 >/dev/null 2>"$SCRATCH/messages" &
    if ((round % 2 == 0)); then
        while (($(recorded) == before)) && kill -0 $! 2>/dev/null; do sleep 0.01; done
    fi
    sleep "0.$(printf %03d $((RANDOM % 100)))"
    kill -KILL $! 2>/dev/null || true
    status=0
    wait $! 2>/dev/null || status=$?
    if ((status != 128 + 9 || $(recorded) >= units)); then
        echo "kill $round interrupted nothing: status $status, with $(recorded) of $units units recorded" >&2
        cat "$SCRATCH/messages" >&2
        exit 1
    fi
done

kept=$(recorded)
"${job[@]}" --audit 2% --json | "$PYTHON" -c '
import json, sys
report, (units, kept) = json.load(sys.stdin), map(int, sys.argv[1:])
assert report["nodes"] == "84998978956" and report["job"]["units"] == units, report
# Each kill may tear one record.
assert max(1, kept - 10) <= report["job"]["resumed"] <= kept, (kept, report)
' "$units" "$kept"
echo "ten kills kept $kept of $units units, and the count is right"
