"""What the checks of `fours search` share."""

import importlib
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

BINARY, SHARED = sys.argv[1], Path(sys.argv[2])
sys.path.insert(0, str(SHARED / "tools"))
verify = importlib.import_module("verify")


def data(name: str) -> list[str]:
    return (SHARED / "data" / name).read_text(encoding="utf-8").splitlines()


def script(lines: Iterable[str]) -> Iterator[Row]:
    """The rows that one run of a script prints."""
    command = [BINARY, "run", "-", "--format", "json"]
    run = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=False)
    return map(json.loads, run.stdout.splitlines())


def answers(arguments: str, digits: str | None = None, exactly: bool = False) -> dict[int, Row]:
    """The rows that a search finds, each checked by the independent evaluator."""
    rows = [row for row in script([f":search {arguments}"]) if row["status"] == "found"]
    faults = [fault for row in rows if (fault := verify.fault(row, digits, exactly))]
    if faults:
        sys.exit("\n".join(faults))
    return {int(row["target"]): row for row in rows}


def expect(what: str, found: object, holds: bool) -> None:
    print(f"{what}: {found}")
    if not holds:
        sys.exit(f"{what}: not as expected")


def expect_equal(what: str, found: object, expected: object) -> None:
    expect(what, found, found == expected)
