"""Items for tests to put in banks."""


def fixed(id="q1", stem="2 + 2?", key="4", wrong="22", **fields):
    options = [{"text": key, "correct": True}, {"text": wrong, "why_not": "Joins the digits."}]
    return {"id": id, "stem": stem, "options": options, **fields}
