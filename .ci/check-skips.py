#!/usr/bin/env python3
"""Fails if a test was skipped for a reason that .ci/expected-skips does not list for its suite.

    .ci/check-skips.py SUITE LOG...

The logs hold TAP. A log that does not exist counts as a skip, since configure leaves out the tests
whose dependencies it does not find.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

SKIP = re.compile(r"^(?:ok\b.*?|1\.\.0) *# SKIP *(.*)$", re.MULTILINE | re.IGNORECASE)


def read_patterns(suite: str) -> Iterator[str]:
    applies = False
    for line in Path(__file__).with_name("expected-skips").read_text().splitlines():
        if line.startswith("["):
            applies = any(fnmatchcase(suite, pattern) for pattern in line.strip("[]").split())
        elif applies and line and not line.startswith("#"):
            yield line


def read_skips(log: Path) -> list[str]:
    reasons = SKIP.findall(log.read_text(errors="replace")) if log.exists() else ["it did not run"]
    return [f"{log.stem}: {reason}" for reason in reasons]


def main(suite: str, *logs: str) -> int:
    patterns = [pattern.lower() for pattern in read_patterns(suite)]
    skips = {skip for log in logs for skip in read_skips(Path(log))}
    unexpected = [
        skip for skip in sorted(skips)
        if not any(fnmatchcase(skip.lower(), pattern) for pattern in patterns)
    ]
    if unexpected:
        print("Unexpected skips. Mend their cause, or list them in .ci/expected-skips:",
              f"[{suite}]", *unexpected, sep="\n")
    return 1 if unexpected else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
