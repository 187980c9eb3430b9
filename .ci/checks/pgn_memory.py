"""Usage: HALFMOVE FILE MB [zstd].

Pipes MB megabytes of copies of FILE, as they are or as one zstd frame. The peak memory must stay as
it was after the first tenth.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

SLACK_KB = 256


def peak_kb(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0])


def main(halfmove: str, path: str, megabytes: str, packer: str = "cat") -> None:
    command = [halfmove, "pgn", "-", "--json"]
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

    print(f"{packer}: peak {peaks[0]} kB at a tenth, {peaks[1]} kB at {megabytes} MB")
    assert (report["games"], report["faulty"]) == (copies * games, 0), "games were lost"
    assert peaks[1] <= peaks[0] + SLACK_KB, "memory grows with the input"


if __name__ == "__main__":
    main(*sys.argv[1:])
