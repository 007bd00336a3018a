"""Files for a browser to save."""

import io

from flask import Response, send_file


def download(name: str, data: bytes, media_type: str | None = None) -> Response:
    response = send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"  # or it would be kept as long as a static file
    return response
