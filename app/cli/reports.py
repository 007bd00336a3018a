"""Printing the records of `grader.records`, for a person or a script."""

import json
import textwrap
from collections.abc import Collection, Iterator
from typing import Any

import click

from grader.kinds import Finding
from grader.report import Verdict, percent

Record = dict[str, Any]


def echo(record: Record, *, as_json: bool, in_full: bool) -> None:
    if as_json:
        click.echo(json.dumps(record))
        return
    verdict = record["verdict"]
    colour = {Verdict.PASSED: "green", Verdict.PENDING: "yellow"}.get(verdict, "red")
    # As on the pages. An exam's held feedback would otherwise read as a score of 0%.
    score = "" if verdict in {Verdict.PENDING, Verdict.FAULT} else f" {percent(record['score'])}"
    outcome = click.style(f"{verdict}{score}", fg=colour, bold=True)
    click.echo(f"{_printable(record['file'])}: {outcome}  {_printable(record['message'])}")
    for block in _details(record) if in_full else ():
        click.echo(textwrap.indent(_printable(block), "  "))


def echo_findings(name: str, findings: Collection[Finding], *, verbose: bool = False) -> None:
    is_broken = any(finding.blocks for finding in findings)
    state = click.style("broken", fg="red") if is_broken else click.style("ok", fg="green")
    click.echo(f"{name}: {state}")
    for finding in findings:
        if verbose or not finding.ok:
            mark = "✓" if finding.ok else "note:" if finding.advisory else "✗"
            click.echo(textwrap.indent(_printable(f"{mark} {finding.message}"), "  "))


def exit_status(verdicts: Collection[str]) -> int:
    return 3 if Verdict.FAULT in verdicts else 0 if set(verdicts) == {Verdict.PASSED} else 1


def _details(record: Record) -> Iterator[str]:
    if record["traceback"]:
        yield record["traceback"]
    for point, text in record.get("rubric", {}).items():
        mark = "?" if point in record["uncertain"] else "✓" if point in record["points"] else "✗"
        yield f"{mark} {text}"
    if record["verdict"] == Verdict.PASSED:
        return
    for case in record["cases"]:
        mark = {Verdict.PASSED: "✓", Verdict.SKIPPED: "-"}.get(case["verdict"], "✗")
        yield f"{mark} {case['name']}{' (hidden)' if case['hidden'] else ''}"
    failing = [case for case in record["cases"] if case.get("inputs")]
    if example := record["counterexample"] or next(iter(failing), None):
        yield f"\n{example['name']}: {example['message']}"
        values = {
            **example["inputs"],
            "expected": example["expected"],
            "returned": example["returned"],
        }
        for name, text in values.items():
            if text:
                yield f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))


def _printable(text: str) -> str:
    """A submission's own words must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
