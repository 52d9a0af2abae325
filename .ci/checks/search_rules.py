"""The published figures for digits in order, plain answers and the hardest Tchisla records.

Usage: search_rules.py BINARY SHARED [--full]

--full adds 0..500000 with `!` and `sqrt`, up and down, which takes some minutes.
"""

import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from _search import Row, answers, data, expect, expect_equal, script, verify

UP, DOWN = "123456789", "987654321"
TANEJA_GAPS = {UP: [469786, 469883, 474686, 499370], DOWN: [431588, 464854, 468310]}


def in_order(targets: str, digits: str, allowed: Sequence[str] = ()) -> dict[int, Row]:
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder) / "rules.toml"
        rules.write_text(f"extends = 'sequential'\nallow = {list(allowed)}\n", encoding="utf-8")
        found = answers(f"{targets} --rules {rules} --digits {digits}", digits, exactly=True)
    unordered = [row["infix"] for row in found.values() if re.sub(r"\D", "", row["infix"]) != digits]
    expect_equal(f"{digits}, out of order", unordered, [])
    return found


def check_sequential() -> None:
    for digits, gaps in [(UP, [10958]), (DOWN, [])]:
        expect_equal(f"{digits}, missed", sorted(set(range(11112)) - in_order("", digits).keys()), gaps)
    expect_equal("with || allowed", list(in_order("10958", UP, ["||"])), [10958])


def check_roots_and_factorials(*, full: bool) -> None:
    for digits, gaps in TANEJA_GAPS.items():
        targets = "0..500000" if full else ",".join(map(str, gaps))
        found = in_order(targets, digits, ["!", "sqrt"])
        expect_equal(f"{digits} with ! and sqrt", len(found), 500_001 if full else len(gaps))


def check_examples() -> None:
    """The last claims of examples/records.fours are true, and fill just those gaps."""
    text = (Path(__file__).parents[2] / "examples" / "records.fours").read_text(encoding="utf-8")
    claims = re.findall(r"^(\d+) = (.+)$", text.partition(":rules taneja.toml")[2], re.MULTILINE)
    digits_of = {str(gap): digits for digits, gaps in TANEJA_GAPS.items() for gap in gaps}
    rows = [{"target": target, "infix": infix} for target, infix in claims]
    sound = [row for row in rows if not verify.fault(row, digits_of[row["target"]], exactly=True, in_order=True)]
    expect_equal("examples/records.fours, gaps filled", [row["target"] for row in sound], list(digits_of))


def check_school() -> None:
    found = answers("--rules school", "4444", exactly=True)
    expect_equal("school", len(found), 101)
    recurring = [target for target, row in found.items() if "_" in row["infix"]]
    expect("school, with a recurring decimal", recurring, len(recurring) <= 5)


def check_fewest_ones() -> None:
    found = answers("1..10000 --rules tchisla --digits 1 --forbid '- / ^ sqrt ! neg joining'")
    expect_equal("fewest 1s, in all", sum(row["used"] for row in found.values()), 254_179)
    expect_equal("fewest 1s, proved", sum(row["best"] == "proved" for row in found.values()), 10_000)


def check_tchisla() -> None:
    headings, *rows = (line.split("\t") for line in data("tchisla-records.tsv"))
    for digit, targets in [("4", [1401, 1403, 2803]), ("7", [3708])]:
        for target in targets:
            record = int(rows[target - 1][headings.index(digit)])
            (row,) = script([f":search {target} --rules tchisla --digits {digit} --effort 3"])
            fault = verify.fault(row, digit * record)
            expect(f"Tchisla {target} from {digit}s in {record}", fault or row["infix"], not fault)


if __name__ == "__main__":
    check_sequential()
    check_roots_and_factorials(full="--full" in sys.argv)
    check_examples()
    check_school()
    check_fewest_ones()
    check_tchisla()
