"""Generated requests never crash the API, and every reply fits /openapi.json."""

import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.tokens import tokens

schemathesis.checks.load_all_checks()
CHECKS = schemathesis.checks.CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_schema_conformance",
    ]
)
# Without real names, nearly every request would end at its 404.
REAL = {"slug": "sqdist", "course_id": 1, "submission_id": 1}


def exercise(operation, headers):
    @given(st.one_of(map(operation.as_strategy, schemathesis.GenerationMode)), st.booleans())
    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    def call(case, real):
        for name in REAL.keys() & (case.path_parameters or {}).keys() if real else ():
            case.path_parameters[name] = REAL[name]
        case.call_and_validate(headers=headers, checks=CHECKS)

    call()


def test_every_operation(live, instructor, learner, questions, make_assignment, install):
    install("sqdist")
    make_assignment(questions[0])
    instructor.submit("sqdist", "pass")
    headers = {"Authorization": f"Bearer {tokens.issue(instructor.user, 'tests')}"}
    schema = schemathesis.openapi.from_url(f"{live}/openapi.json")
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == 10
    for operation in operations:
        exercise(operation, headers)
