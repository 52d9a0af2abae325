"""The published counts for puzzles with holes, and the proofs for the presets of four fours.

Usage: holes_and_proofs.py BINARY SHARED
"""

from _search import Row, data, expect_equal, script, verify

CENTURY = "'1?2?3?4?5?6?7?8?9 = 100' --join"
COUNTS = {
    **{f"'4?4?4?4 = {target}'": ways for target, ways in [(0, 9), (1, 7), (7, 2), (8, 8), (16, 8)]},
    CENTURY: 101,
    f"{CENTURY} --operators '+ -'": 11,
    "'_+13*_/_+_+12*_-_-11+_*_/_-10 = 66'": 136,
    "'__*___ = ____'": 7,
}


def run(command: str) -> list[Row]:
    return list(script([command]))


def check_holes() -> None:
    for arguments, ways in COUNTS.items():
        expect_equal(arguments, run(f":fill {arguments} --count"), [{"count": ways, "complete": True}])
        expect_equal("  listed", len({row["infix"] for row in run(f":fill {arguments}")}), ways)
    expect_equal("values of 4?4?4?4", len({row["value"] for row in run(":fill 4?4?4?4")}), 24)
    expect_equal("the greatest ___*__", [row["infix"] for row in run(":fill ___*__ --max")], ["875*96"])


def proved_lengths(arguments: str) -> tuple[dict[str, int], list[Row]]:
    """The length of each proved answer, and the other rows."""
    rows = run(f":search 0..100 --prove {arguments}")
    proved = [row for row in rows if row.get("best") == "proved" and not verify.fault(row)]
    return {row["target"]: row["length"] for row in proved}, [row for row in rows if row not in proved]


def check_proofs() -> None:
    known = [line.split("\t") for line in data("blog-shortest.tsv")[1:]]
    lengths, others = proved_lengths("--rules blog-original --max-length 14")
    expect_equal("blog-original, as known", lengths == {row[0]: int(row[1]) for row in known if row[1] != "-"}, True)
    expect_equal("  none up to 14", sum(row.get("none_up_to") == 14 for row in others), 25)
    lengths, _ = proved_lengths("--rules blog-revised")
    expect_equal("blog-revised, as known", lengths == {row[0]: int(row[2]) for row in known}, True)
    expect_equal("classic, proved", len(proved_lengths("--rules classic")[0]), 101)


if __name__ == "__main__":
    check_holes()
    check_proofs()
