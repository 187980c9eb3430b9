"""Usage: HALFMOVE FILE MB THREADS [zstd].

Pipes MB megabytes of copies of FILE, as they are or as one zstd frame. The peak memory must stay as
it was after the first tenth.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

SLACK_KB = 256
# With more threads, the peak depends on how many finished chunks happen to wait at once.
SLACK_KB_WITH_THREADS = 2048


def peak_kb(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0])


def main(halfmove: str, path: str, megabytes: str, threads: str, packer: str = "cat") -> None:
    command = [halfmove, "pgn", "-", "--json", "--threads", threads]
    command += [] if threads == "1" else ["--where", "WhiteElo>1000"]
    text = Path(path).read_bytes() + b"\n"
    games = json.loads(subprocess.check_output(command, input=text))["games"]

    peaks, copies = [], 0
    with (
        subprocess.Popen([packer], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as source,
        subprocess.Popen(command, stdin=source.stdout, stdout=subprocess.PIPE) as process,
    ):
        assert source.stdin
        for size in (int(megabytes) * 10**5, int(megabytes) * 10**6):
            while copies * len(text) < size:
                source.stdin.write(text)
                copies += 1
            peaks.append(peak_kb(process.pid))
        source.stdin.close()
        report = json.loads(process.communicate()[0])

    print(f"{packer}, --threads {threads}: peak {peaks[0]} kB at a tenth, {peaks[1]} kB at {megabytes} MB")
    assert (report["games"], report["faulty"]) == (copies * games, 0), "games were lost"
    slack = SLACK_KB if threads == "1" else SLACK_KB_WITH_THREADS
    assert peaks[1] <= peaks[0] + slack, "memory grows with the input"


if __name__ == "__main__":
    main(*sys.argv[1:])
