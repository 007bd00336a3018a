"""Joins the gradebook's pages into one blueprint."""

from flask import Blueprint

from app.gradebook.pages import exporting, marking, regrading, scores

blueprint = Blueprint("gradebook", __name__, url_prefix="/courses/<int:course_id>")
for _pages in (scores, marking, regrading, exporting):
    blueprint.register_blueprint(_pages.blueprint)
