#!/usr/bin/env bash
# Goes through the three runs of ../plan on the host, with a handful of games and steps in each.
set -euo pipefail
if (($# != 2)); then
    echo "usage: $0 FOLDER HALFMOVE_TRAINING" >&2
    exit 2
fi
here=$(dirname "$(realpath "$0")")
mkdir -p "$1/stand-ins"
stand_ins=$(realpath "$1/stand-ins")

# The last of a repeated flag counts, so each stand-in need only add its own.
cat >"$stand_ins/small" <<'END'
#!/usr/bin/env bash
case $1 in
selfplay) exec "$0.real" "$@" --games 12 --soft-nodes 2 ;;
match) exec "$0.real" "$@" --games 2 --soft-nodes 2 ;;
train) exec "$0.real" "$@" --steps 4 ;;
*) exec "$0.real" "$@" ;;
esac
END
cat >"$stand_ins/nvcc" <<END
#!/usr/bin/env bash
"$here/build.sh" \$(printf '%s\n' "\$@" | grep '^-D') -o "\${!#}.real" && install "$stand_ins/small" "\${!#}"
END
cat >"$stand_ins/training" <<END
#!/usr/bin/env bash
exec "$(realpath "$2")" "\$1" "\$2" --count 10
END
chmod +x "$stand_ins"/*

PATH=$stand_ins:$PATH "$here/../plan/run-1.sh" "$1/work" "$1/results-1" "$stand_ins/training"
"$here/../plan/run-2.sh" "$1/work" "$1/results-2"
"$here/../plan/run-3.sh" "$1/work" "$1/results-3"
