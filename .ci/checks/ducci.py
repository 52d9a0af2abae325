"""Compares `fours ducci` with the games, counts and sequences in the reference data's README.

Usage: ducci.py BINARY SHARED
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def ducci(*arguments: object) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        run = subprocess.run(
            [sys.argv[1], "ducci", *map(str, arguments), "--format", "json"],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "FOURS_HOME": home},
            check=True,
        )
    return json.loads(run.stdout)


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: wanted {wanted}, found {found}")


def numbers_after(words: str, readme: str) -> list[int]:
    """The first run of five or more numbers after `words`."""
    row = re.search(rf"{words}.*?((?:\s\d+){{5,}})", readme, re.DOTALL)
    if row is None:
        sys.exit(f"the README has no numbers after {words}")
    return [int(word) for word in row[1].split()]


def score(start: list[str]) -> int:
    """Plays a square, independently of fours."""
    a, b, c, d = map(int, start)
    steps = 0
    while a or b or c or d:
        a, b, c, d = abs(b - a), abs(c - b), abs(d - c), abs(a - d)
        steps += 1
    return steps


def check_games(readme: str) -> None:
    listed = re.findall(r"`(\d+(?: \d+){2,})`(?: takes| enters a cycle of \d+)?(?: after)? ([\d,]*\d)", readme)
    expect("games in the README", len(listed), 6)
    for start, steps in listed:
        expect(start, ducci(start)["steps"], int(steps.replace(",", "")))
    print(f"all {len(listed)} listed games match")


def check_survey(readme: str) -> None:
    counts = numbers_after("10,000 games", readme)
    expect("--survey 9", ducci("--survey", 9)["lengths"], {str(n): c for n, c in enumerate(counts)})
    expect("games in --survey 200", sum(ducci("--survey", 200)["lengths"].values()), 201**4)
    print("the survey matches")


def check_longest(readme: str) -> None:
    least = numbers_after("A065678", readme)
    for largest in sorted({near for n in least for near in (n - 1, n)} - {-1}):
        game = ducci("--longest", largest)
        wanted = max(steps for steps, corner in enumerate(least) if corner <= largest)
        expect(f"--longest {largest}", (game["steps"], score(game["start"])), (wanted, wanted))
        expect(f"--longest {largest} is in range", all(0 <= int(n) <= largest for n in game["start"]), True)
    expect("--steps 1000", score(ducci("--steps", 1000)["start"]), 1000)
    print(f"all {len(least)} terms of A065678 match, and --steps 1000 lasts 1000 steps")


def check_periods(readme: str) -> None:
    periods = numbers_after("A038553", readme)
    for corners, period in list(enumerate(periods, start=1))[2:]:
        wanted = None if corners & (corners - 1) == 0 else period
        expect(f"{corners} corners", ducci(*[0] * (corners - 1), 1)["period"], wanted)
    print(f"the periods of A038553 match, up to {len(periods)} corners")


def main() -> None:
    readme = (Path(sys.argv[2]) / "data" / "README.md").read_text(encoding="utf-8")
    for check in (check_games, check_survey, check_longest, check_periods):
        check(readme)


if __name__ == "__main__":
    main()
