#!/usr/bin/env python3
"""Races the scripts in benches/scripts against CPython, in CPU time.

Usage: benches/race.py FOURS BASELINES.py

BASELINES.py takes the name of a job, fib, ducci or snake, and prints its result.
"""

import resource
import subprocess
import sys
from pathlib import Path

ROUNDS = 5


def timed(command: list[str]) -> tuple[float, str]:
    """The seconds of CPU time that `command` takes, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def main(fours: str, baselines: str) -> None:
    print(f"{'script':12} {'CPython':>8} {'fours':>8} {'ratio':>6}")
    for script in sorted((Path(__file__).parent / "scripts").glob("*.fours")):
        commands = [sys.executable, baselines, script.stem.split("-")[0]], [fours, str(script)]
        # The two take turns, so that a busy moment slows both. The best round of each counts.
        rounds = [[timed(command) for command in commands] for _ in range(ROUNDS)]
        (theirs, expected), (ours, printed) = map(min, zip(*rounds))
        if printed != expected:
            sys.exit(f"{script.name} prints {printed!r}, not {expected!r}")
        print(f"{script.stem:12} {theirs:8.3f} {ours:8.3f} {theirs / ours:6.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
