"""Compares `fours coverage` with the counts by length in the reference data's README.

Usage: coverage.py BINARY SHARED
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PRESETS = ("blog-original", "blog-revised")


def expected(readme: str, preset: str) -> list[int]:
    """The row of numbers that follows the preset's name."""
    row = re.search(rf"`{preset}`((?:\s+\d+){{2,}})", readme)
    if row is None:
        sys.exit(f"the README has no row for {preset}")
    return [int(word) for word in row[1].split()]


def measured(binary: str, preset: str, longest: int) -> list[dict[str, float]]:
    with tempfile.TemporaryDirectory() as home:
        run = subprocess.run(
            [binary, "coverage", "--rules", preset, "--max-length", str(longest), "--format", "json"],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "FOURS_HOME": home},
            check=True,
        )
    return [json.loads(line) for line in run.stdout.splitlines()]


def main() -> None:
    binary, shared = sys.argv[1:]
    readme = (Path(shared) / "data" / "README.md").read_text(encoding="utf-8")
    for preset in PRESETS:
        wanted = expected(readme, preset)
        lines = measured(binary, preset, len(wanted))
        found = [(line["length"], line["solved"]) for line in lines]
        if found != list(enumerate(wanted, start=1)):
            sys.exit(f"{preset}: wanted {wanted}, but lengths and counts are {found}")
        seconds = sum(line["seconds"] for line in lines)
        print(f"{preset}: all {len(wanted)} counts match, in {seconds:.2f} s")


if __name__ == "__main__":
    main()
