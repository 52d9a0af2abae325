"""Marks the typed forms and Wheeler's key, as they are, with `fours check`.

Usage: check_sheets.py BINARY SHARED
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# What the feedback must say, where a form's reason asks for it.
FEEDBACK = {
    "left to right": "(4+4+4)/4",
    "missing !": "4!+4",
    "missing point": "4/.4+4/4",
    "close is not equal": "close is not equal",
    "five fours": "the value is right",
    "decimal comma": "comma",
    "how recurring is written": ".4_",
}


def marked(binary: str, arguments: list[str], text: str = "") -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as home:
        run = subprocess.run(
            [binary, "check", "--format", "json", *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "FOURS_HOME": home},
            check=False,
        )
    return [row for row in map(json.loads, run.stdout.splitlines()) if "verdict" in row]


def typed_form_problems(binary: str, data: Path) -> list[str]:
    """Each form is marked alone, and as a line of one sheet."""
    lines = (data / "typed-forms.tsv").read_text(encoding="utf-8").splitlines()[1:]
    forms = [line.split("\t") for line in lines]
    sheet = marked(binary, ["-"], "\n".join(typed for typed, _, _ in forms))
    problems = []
    for number, (typed, verdict, why) in enumerate(forms, 1):
        together = [row for row in sheet if row["line"] == number]
        for rows in (marked(binary, ["-"], typed), together):
            if [row["verdict"] for row in rows] != [verdict]:
                problems.append(f"{typed}: not {verdict}: {rows}")
            elif any(key in why and words not in rows[0]["message"] for key, words in FEEDBACK.items()):
                problems.append(f"{typed}: does not say that {why}: {rows[0]['message']}")
    print(f"{len(forms)} typed forms, {len(problems)} problems")
    return problems


def wheeler_problems(binary: str, data: Path) -> list[str]:
    rows = marked(binary, ["--rules", "wheeler", str(data / "wheeler-key.txt")])
    faults = set((data / "wheeler-faults.txt").read_text().split())
    refused = {row["target"] for row in rows if row["verdict"] != "correct"}
    correct = sum(row["verdict"] == "correct" for row in rows)
    undecided = [row["target"] for row in rows if row["verdict"] == "undecided"]
    print(f"Wheeler's key: {correct} correct, {len(refused)} not")
    if (correct, refused, undecided) == (29_141, faults, []):
        return []
    return [f"Wheeler's key: differs at {sorted(refused ^ faults, key=str)}; undecided: {undecided}"]


def main() -> None:
    binary, shared = sys.argv[1:]
    data = Path(shared) / "data"
    problems = typed_form_problems(binary, data) + wheeler_problems(binary, data)
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
