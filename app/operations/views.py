from flask import Blueprint

blueprint = Blueprint("operations", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}
