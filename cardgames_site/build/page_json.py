"""Writes the JSON that pages carry. The templates have it as the filter `tojson`."""

import json


def page_json(data: object) -> str:
    """Returns compact JSON that is safe inside a script element."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
