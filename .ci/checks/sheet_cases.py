"""Marks the shared sheet and export cases with `fours check`, and compares each verdict with the right one.

Usage: sheet_cases.py BINARY SHARED
"""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    binary, shared = sys.argv[1:]
    runner = Path(shared) / "tools" / "sheet_cases.py"
    cases = [Path(shared) / "data" / name for name in ("sheet-cases.toml", "export-cases.toml")]
    runs = [subprocess.run([sys.executable, str(runner), binary, str(path)], check=False) for path in cases]
    sys.exit(max(run.returncode for run in runs))


if __name__ == "__main__":
    main()
