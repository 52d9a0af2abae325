"""Whole puzzles and closest values, against published counts and records."""

import re
import tempfile
from collections import Counter
from decimal import Decimal, getcontext
from itertools import combinations, combinations_with_replacement
from pathlib import Path

from _search import Row, data, expect, expect_equal, script, verify

# Erich Friedman's Math Magic, August 2004: the least distance from pi with the digits 1..n.
PI_RECORDS = {4: 3.26e-5, 5: 5.92e-6, 6: 1.38e-8, 7: 4.33e-8}


def search(arguments: str) -> list[Row]:
    return list(script([f":search {arguments}"]))


def with_list(puzzles: list[tuple[int, ...]], arguments: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles.txt"
        path.write_text("\n".join(",".join(map(str, puzzle)) for puzzle in puzzles), encoding="utf-8")
        return search(f'--puzzles "{path}" {arguments}')


def expect_sound(what: str, faults: list[str | None]) -> None:
    wrong = [fault for fault in faults if fault]
    expect(f"{what}, wrong answers of {len(faults)}", wrong, bool(faults) and not wrong)


def tile_fault(row: Row) -> str | None:
    is_overspent = Counter(re.findall(r"\d+", row["infix"])) - Counter(row["puzzle"].split(","))
    return f"{row['infix']} does not fit {row['puzzle']}" if is_overspent else verify.fault(row)


def check_tiles() -> None:
    draws = sorted(set(combinations(sorted([*range(1, 11), *range(1, 11), 25, 50, 75, 100]), 6)))
    summaries = with_list(draws, "--rules countdown --summary")
    expect_equal("Countdown draws", len(summaries), 13_243)
    expect_equal("Countdown targets made", sum(row["made"] for row in summaries), 10_871_986)
    found = [row for row in with_list(draws[::300], "--rules countdown") if row["status"] == "found"]
    expect_equal("Countdown answers in a sample", len(found), sum(row["made"] for row in summaries[::300]))
    expect_sound("Countdown", [tile_fault(row) for row in found])
    hands = with_list(list(combinations_with_replacement(range(1, 14), 4)), "--rules 24")
    expect_equal("hands of the 24 game", Counter(row["status"] for row in hands), {"found": 1362, "impossible": 458})
    counts = with_list(list(combinations_with_replacement(range(1, 14), 4)), "--rules 24 --count")
    # The published list has 3,017: in 65 hands it takes a+x-x and a*x/x for one answer.
    expect_equal("different answers to 24", sum(row["count"] for row in counts if row["complete"]), 3017 + 65)


def check_friedman() -> None:
    listed = re.search(r"The 72 below 10,000:([\d\s]+)\. With .*?:([\d\s]+)", " ".join(data("README.md")))
    any_order, in_order = (numbers.split() for numbers in listed.groups()) if listed else ([], [])
    found = [row for row in search("1..99999 --rules friedman") if row["status"] == "found"]
    expect_equal("Friedman numbers", len(found), 844)
    expect_equal("those below 10,000", [row["target"] for row in found if len(row["target"]) < 5], any_order)
    expect_sound("Friedman", [verify.fault(row, row["target"], exactly=True) for row in found])
    kept = [row for row in search("--rules friedman --order kept") if row["status"] == "found"]
    expect_equal("those in order", [row["target"] for row in kept], in_order)
    expect_sound("Friedman in order", [verify.fault(row, row["target"], exactly=True, in_order=True) for row in kept])


def check_counts() -> None:
    rules = "--rules examples/sum-to-100.toml"
    counts = {int(row["target"]): row["count"] for row in search(f"1..211 --count {rules}") if row["complete"]}
    expect_equal("sums to 100, 9 and 211", [counts[100], counts[9], counts[211]], [12, 46, 0])
    expect_equal("the most and the least of them to 210", [max(counts.values()), min(counts[n] for n in range(1, 211))], [46, 1])
    expect_sound("sum to 100", [verify.fault(row, "123456789", True, True) for row in search(f"9,100 --all {rules}")])


def check_school() -> None:
    found = [row for row in search("--rules school") if row["status"] == "found"]
    expect_equal("school targets", len(found), 101)
    expect_sound("school", [verify.fault(row, "4444", exactly=True) for row in found])
    recurring = [row["target"] for row in found if "_" in row["infix"]]
    expect("with a recurring decimal", recurring, len(recurring) <= 5)


def pi() -> Decimal:
    """By the Gauss-Legendre method, which the product does not use."""
    a, b, t = Decimal(1), Decimal("0.5").sqrt(), Decimal("0.25")
    for step in range(getcontext().prec.bit_length()):
        a, b, t = (a + b) / 2, (a * b).sqrt(), t - 2**step * ((a - b) / 2) ** 2
    return (a + b) ** 2 / (4 * t)


def check_pi() -> None:
    for count, record in PI_RECORDS.items():
        digits = "123456789"[:count]
        [row] = search(f"pi --closest --rules examples/pi.toml --digits {digits} --effort 1")
        distance = abs(verify.real(verify.evaluate(row["infix"])) - pi())
        is_sound = sorted(re.findall(r"\d", row["infix"])) == list(digits) and 1 <= distance / Decimal(row["distance"]) < 1.01
        expect(f"pi from {digits}", (row["infix"], row["distance"]), is_sound and float(row["distance"]) <= record)


for check in (check_tiles, check_friedman, check_counts, check_school, check_pi):
    check()
