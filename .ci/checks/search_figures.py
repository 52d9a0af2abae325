"""The published figures for finite puzzles, where a search must be exactly right.

Usage: search_figures.py BINARY SHARED [--full]

--full adds every Countdown draw, which takes some minutes even without the second evaluator.
"""

import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement, count

from _search import answers, expect_equal, script, verify


def check_copies() -> None:
    """Exactly n copies of the digit n with + - * /."""
    made = [answers(f"0..{n**n} --rules basic --digits {str(n) * n}", str(n) * n, True) for n in range(1, 8)]
    expect_equal("A258097", [len(each) for each in made], [1, 3, 9, 26, 68, 198, 536])
    missed = [next(n for n in count(1) if n not in each) for each in made]
    expect_equal("A182002", missed, [2, 2, 1, 10, 13, 22, 38])


def statuses(rules: str, hands: list[tuple[int, ...]], verified: bool = True) -> Counter[str]:
    rows = script(f":search --rules {rules} --tiles {','.join(map(str, hand))}" for hand in hands)
    return Counter("wrong" if verified and "infix" in row and verify.fault(row) else row["status"] for row in rows)


def check_countdown(full: bool) -> None:
    one = statuses("countdown", [(25, 50, 75, 100, 3, 6)])
    expect_equal("one Countdown draw", one, {"found": 832, "impossible": 68})
    if full:
        draws = sorted(set(combinations(sorted([*range(1, 11)] * 2 + [25, 50, 75, 100]), 6)))
        batches = (draws[at : at + 200] for at in range(0, len(draws), 200))
        total = sum((statuses("countdown", batch, verified=False) for batch in batches), Counter())
        expect_equal("every Countdown draw", total, {"found": 10_871_986, "impossible": 1_046_714})


if __name__ == "__main__":
    check_copies()
    hands = list(combinations_with_replacement(range(1, 14), 4))
    expect_equal("the 24 game", statuses("24", hands), {"found": 1362, "impossible": 458})
    check_countdown("--full" in sys.argv)
