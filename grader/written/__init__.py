"""Written answers, marked point by point against a rubric.

An answer is cut into `passages`, and its `wording` tidied. A small model finds the passage nearest
each point (`similarity`, `matching`), and a large one reads the two together (`entailment`). That
`evidence` is weighed by `decision`, and `scoring` adds up the marks. Importing this package loads
no model, nor any library that runs one.
"""

from grader.written.grading import grade
from grader.written.models import ModelUnavailable, is_ready, prepare
from grader.written.rubric import MAX_CHARACTERS, Built, Point, build
from grader.written.scoring import rubric_report
from grader.written.validation import validate

__all__ = [
    "MAX_CHARACTERS",
    "Built",
    "ModelUnavailable",
    "Point",
    "build",
    "grade",
    "is_ready",
    "prepare",
    "rubric_report",
    "validate",
]
