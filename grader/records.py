"""A report as plain data, the same from `centroid grade --json` and from the API."""

from typing import Any

from grader.report import CaseResult, Report


def record_of(report: Report) -> dict[str, Any]:
    record: dict[str, Any] = {
        "verdict": report.verdict,
        "score": report.score,
        "message": f"{report.message} {report.diagnosis}".strip(),
        "mistake": report.mistake,
        "line": report.line,
        "traceback": report.traceback,
        "cases": [_case(case) for case in report.cases],
        "counterexample": report.counterexample and _case(report.counterexample),
    }
    if report.points:
        record["points"] = [point.id for point in report.points if point.earned]
        record["uncertain"] = [point.id for point in report.points if point.uncertain]
        record["rubric"] = {point.id: point.text for point in report.points}
    return record


def _case(case: CaseResult) -> dict[str, Any]:
    record: dict[str, Any] = {"name": case.name, "hidden": case.hidden, "verdict": case.verdict}
    if not case.hidden and case.verdict not in {"passed", "skipped"}:
        record |= {
            "message": case.message,
            "inputs": dict(case.inputs),
            "expected": case.expected,
            "returned": case.returned,
        }
    return record
