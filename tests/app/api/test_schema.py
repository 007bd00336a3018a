"""Generated requests never crash the API, and every reply fits /openapi.json."""

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis import checks

from app.tokens import tokens

schemathesis.checks.load_all_checks()
CHECKS = checks.CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_schema_conformance",
    ]
)


@pytest.fixture
def api(live, instructor, learner, questions, make_assignment, install):
    install("sqdist")
    make_assignment(questions[0])
    schema = schemathesis.openapi.from_url(f"{live}/openapi.json")
    schema.config.update(headers={"Authorization": f"Bearer {tokens.issue(instructor.user, 'x')}"})
    # Without real names, nearly every request would end at its 404.
    schema.hooks.register_hook_with_name(_with_real_names, "map_path_parameters")
    return schema


def _with_real_names(context, parameters):
    real = {"slug": "sqdist", "course_id": 1, "submission_id": 1}
    return parameters and {
        name: real.get(name, value) if len(str(value)) % 3 else value
        for name, value in parameters.items()
    }


schema = schemathesis.pytest.from_fixture("api")


@schema.parametrize()
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
def test_every_operation(case):
    case.call_and_validate(checks=CHECKS)
