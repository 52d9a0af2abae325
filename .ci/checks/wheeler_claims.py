"""Runs Wheeler's answer key as claims: exactly the known faults fail, and none is undecided.

Usage: wheeler_claims.py BINARY SHARED
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ENTRY = re.compile(r"(\d+) \(\d+\) = (.+)")


def read_key(path: Path) -> list[tuple[int, str]]:
    """Each target with its expression. Lines of any other shape are an error."""
    entries = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            match = ENTRY.fullmatch(line)
            if match is None:
                sys.exit(f"{path}: not an entry: {line}")
            entries.append((int(match[1]), match[2]))
    return entries


def failures(binary: str, entries: list[tuple[int, str]]) -> dict[int, str]:
    """The kind of error of each claim that fails."""
    script = "".join(f"{target} = {expression}\n" for target, expression in entries)
    with tempfile.TemporaryDirectory() as home:
        run = subprocess.run(
            [binary, "run", "-", "--rules", "wheeler", "--format", "json"],
            input=script,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "FOURS_HOME": home},
            check=False,
        )
    results = [json.loads(line) for line in run.stdout.splitlines()]
    if len(results) != len(entries):
        sys.exit(f"{len(entries)} claims gave {len(results)} results: {run.stderr}")
    failed = {}
    for (target, _), result in zip(entries, results):
        if "error" in result:
            failed[target] = result["error"]
        elif result["value"] != str(target):
            sys.exit(f"the claim for {target} holds with the value {result['value']}")
    return failed


def main() -> None:
    binary, shared = sys.argv[1:]
    data = Path(shared) / "data"
    entries = read_key(data / "wheeler-key.txt")
    faults = {int(word) for word in (data / "wheeler-faults.txt").read_text().split()}
    failed = failures(binary, entries)
    print(f"{len(entries)} claims, {len(failed)} fail: {dict(Counter(failed.values()))}")
    problems = {
        "right, but refused": failed.keys() - faults,
        "faulty, but accepted": faults - failed.keys(),
        "without a verdict": {t for t, kind in failed.items() if kind in ("undecided", "limit")},
    }
    report = [f"{name}: {sorted(targets)}" for name, targets in problems.items() if targets]
    if report:
        sys.exit("\n".join(report))


if __name__ == "__main__":
    main()
