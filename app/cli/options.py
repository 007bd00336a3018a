"""The options that several subcommands take."""

import click

NUMBER = click.IntRange(1, 999_999_999)
"""Of a course or an assignment."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
course_option = click.option(
    "--course",
    type=NUMBER,
    required=True,
    help="The course's number, as in its address.",
)
replace_option = click.option(
    "--replace", is_flag=True, help="Replace unpublished edits made in the browser."
)
server_option = click.option(
    "--server", envvar="CENTROID_SERVER", show_envvar=True, required=True, help="Its address."
)
token_option = click.option(
    "--token",
    envvar="CENTROID_TOKEN",
    show_envvar=True,
    required=True,
    help="From Account, API tokens.",
)
