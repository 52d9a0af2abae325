"""Prints documents as a teacher would: from a browser with no maths font, and through LaTeX.

It needs Chromium or Chrome, Poppler, the Liberation fonts and pdfLaTeX. On Debian:
apt-get install chromium poppler-utils fonts-liberation texlive-latex-base

Usage: documents.py BINARY SHARED
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
BROWSER = shutil.which("chromium") or shutil.which("google-chrome") or "chromium"
KINDS = ["make", "evaluate", "brackets", "mistake", "operators", "needless", "greatest", "rpn", "ducci"]
NAMES = "Wałęsa,Đorđe Nguyễn,Þóra O'Brien_&#%,李明"
ANSWERS = "name,target,expression\nWałęsa,1,4÷4×√4²−∛½\n*Zoë,2,⌊4.4̅⌋⊕4≪4\nBo,3,4+😀\n"


def run(*command: str) -> bytes:
    return subprocess.run(command, capture_output=True, check=False, timeout=120).stdout


def fours(*arguments: str) -> str:
    return run(BINARY, *arguments).decode()


def expect(what: str, found: object, holds: bool) -> None:
    print(f"{what}: {found}")
    if not holds:
        sys.exit(f"{what}: not as expected")


def hide_maths_fonts() -> None:
    """Leaves later programs one ordinary font."""
    font = run("fc-match", "--format", "%{file}", "Liberation Sans").decode()
    Path("fonts").mkdir()
    shutil.copy(font, "fonts")
    here = Path.cwd()
    Path("fonts.conf").write_text(f"<fontconfig><dir>{here}/fonts</dir><cachedir>{here}/cache</cachedir></fontconfig>")
    os.environ["FONTCONFIG_FILE"] = str(here / "fonts.conf")


def print_page(page: str) -> str:
    Path("page.html").write_text(page, encoding="utf-8")
    Path("page.pdf").unlink(missing_ok=True)
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-pdf-header-footer"]
    run(BROWSER, *options, "--user-data-dir=profile", "--print-to-pdf=page.pdf", "page.html")
    return "page.pdf"


def page_count(pdf: str) -> int:
    return int(re.findall(rb"Pages:\s+(\d+)", run("pdfinfo", pdf))[0])


def root_height(page: str) -> int:
    """How many rows of pixels have ink, when the page's one root sign is all that is shown."""
    only_the_sign = "<style>body, msqrt > * { visibility: hidden } msqrt { visibility: visible }</style>"
    image = run("pdftoppm", "-gray", "-r", "300", "-l", "1", "-H", "1000", print_page(page + only_the_sign))
    _, size, _, pixels = image.split(b"\n", 3)
    width = int(size.split()[0])
    return sum(min(pixels[start : start + width]) < 160 for start in range(0, len(pixels), width))


def check_root_sign() -> None:
    """The shortest 3 is the root of a fraction. Left to Chromium, its sign is lost or covers only the top."""
    page = fours("search", "3", "--format", "html")
    drawn, bare = root_height(page), root_height(page.replace("@supports (", "@supports not ("))
    expect("height of a fraction's root sign, with and without its drawing", (drawn, bare), bare < 80 < drawn)


def check_pages() -> None:
    sheets = [fours("worksheet", kind, "--example", "--difficulty", "hard", "--part", "questions") for kind in KINDS]
    bodies = "".join(sheet.partition("<body>")[2].partition("</body>")[0] for sheet in sheets)
    pages = page_count(print_page(sheets[0].partition("<body>")[0] + bodies))
    expect("pages for a sheet of each kind, with an example", pages, pages == len(KINDS))
    pages = page_count(print_page(fours("worksheet", "--copies", "30")))
    expect("pages for thirty pupils, with keys", pages, 30 < pages <= 38)


def check_latex(what: str, source: str, least_pages: int) -> None:
    Path("sample.tex").write_text(source, encoding="utf-8")
    log = run("pdflatex", "-interaction=nonstopmode", "sample.tex").decode(errors="replace")
    faults = re.findall(r"^(?:!|Overfull|.*Missing character).*", log, re.MULTILINE)
    pages = page_count("sample.pdf")
    expect(f"LaTeX for {what}: pages and faults", (pages, faults), pages >= least_pages and not faults)


def check_tables() -> None:
    Path("answers.csv").write_text(ANSWERS, encoding="utf-8")
    for command, least_pages in [
        (["search", "0..100"], 2),
        (["check", "answers.csv"], 1),
        (["ducci", *map(str, range(1, 16)), "10^70"], 2),
    ]:
        table = fours(*command, "--format", "latex")
        check_latex(command[0], rf"\documentclass{{article}}\begin{{document}}{table}\end{{document}}", least_pages)


def main() -> None:
    missing = [tool for tool in (BROWSER, "pdftoppm", "fc-match", "pdflatex") if not shutil.which(tool)]
    if missing:
        sys.exit(f"not installed: {', '.join(missing)}\n{__doc__}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["FOURS_HOME"] = folder
        hide_maths_fonts()
        check_root_sign()
        check_pages()
        for kind in KINDS:
            options = ["--example", "--title", "√4 & 100%", "--pupils", NAMES, "--format", "latex"]
            check_latex(kind, fours("worksheet", kind, *options), 5)
        check_tables()


main()
