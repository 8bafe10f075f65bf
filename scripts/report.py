#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Runs meson's tests or benchmarks in a build folder, and sums up the results.

report.py tests BUILD [MESON-TEST-ARGUMENT...]   ends with `N passed, N failed`
report.py bench BUILD [MESON-TEST-ARGUMENT...]   prints a table and writes BUILD/bench.json
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from tables import print_tables

Run = dict[str, Any]

TAP_CASE = re.compile(r"^(not )?ok\b(.*)$", re.MULTILINE)
TAP_SKIP = re.compile(r"#\s*(skip|todo)", re.IGNORECASE)
TAP_SKIP_REASON = re.compile(r"#\s*skip\s+(.+)", re.IGNORECASE)
FIGURE = re.compile(r"^([\w.-]+) +(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)$", re.MULTILINE)


def run_meson(build: Path, arguments: list[str]) -> tuple[bool, list[Run]]:
    """Returns whether meson was content, and its record of each program that it ran."""
    name = "benchlog" if "--benchmark" in arguments else "testlog"
    log = build / "meson-logs" / f"{name}.json"
    log.unlink(missing_ok=True)
    command = ["meson", "test", "-C", str(build), "--print-errorlogs", "--logbase", name]
    status = subprocess.call(command + arguments, env=os.environ | {"CMOCKA_MESSAGE_OUTPUT": "TAP"})
    lines = log.read_text().splitlines() if log.exists() else []
    return status == 0, [json.loads(line) for line in lines]


def count_cases(run: Run) -> Counter[str]:
    """A program counts as its TAP cases, or as one. Its own failure is never hidden by them."""
    counts = Counter(
        "skipped" if TAP_SKIP.search(text) else "failed" if failed else "passed"
        for failed, text in TAP_CASE.findall(run.get("stdout") or "")
    )
    if run["result"] not in ("OK", "SKIP"):
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["passed" if run["result"] == "OK" else "skipped"] = 1
    return counts


def report_tests(build: Path, arguments: list[str]) -> bool:
    content, runs = run_meson(build, arguments)
    total: Counter[str] = sum(map(count_cases, runs), Counter())
    if not content:
        total["failed"] = max(total["failed"], 1)
    # A whole program that did not run is easy to overlook among skipped cases.
    for run in runs:
        if run["result"] == "SKIP":
            reasons = TAP_SKIP_REASON.findall(run.get("stdout") or "")
            print(f"NOT RUN: {run['name']}", *reasons[:1], sep=": ")
    if total["skipped"]:
        print(f"{total['skipped']} skipped")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return total["passed"] > 0 and not total["failed"]


def report_benchmarks(build: Path, arguments: list[str]) -> bool:
    content, runs = run_meson(build, ["--benchmark", *arguments])
    figures = {
        key: int(value) if value.lstrip("-").isdigit() else float(value)
        for run in runs
        if run["result"] == "OK"
        for key, value in FIGURE.findall(run.get("stdout") or "")
    }
    if not figures:
        print("No figures. The benchmarks are:", flush=True)
        subprocess.call(["meson", "test", "-C", str(build), "--benchmark", "--list"])
        return False
    print_tables(figures)
    (build / "bench.json").write_text(json.dumps(figures, indent=2, sort_keys=True) + "\n")
    return content


def main() -> int:
    reports = {"tests": report_tests, "bench": report_benchmarks}
    if len(sys.argv) < 3 or sys.argv[1] not in reports:
        sys.exit(__doc__)
    return 0 if reports[sys.argv[1]](Path(sys.argv[2]), sys.argv[3:]) else 1


if __name__ == "__main__":
    sys.exit(main())
