"""Setting up something to study, and knowing its keys."""

from sqlalchemy import select

from service.tables import questions, servings


def item(name, topic=None, key="right"):
    options = [{"text": key, "correct": True}, {"text": "wrong", "why_not": "It is not."}]
    return {"id": name, "topic": topic, "stem": f"Which, for {name}?", "options": options}


def study_only(learner, admin, items, slug="course"):
    """Publish these items as a bank, and make it the learner's only one."""
    admin.post("/banks", {"slug": slug, "title": "A course"})
    for each in items:
        admin.post(f"/banks/{slug}/items", {k: v for k, v in each.items() if v is not None})
    admin.patch(f"/banks/{slug}", {"published": True})
    learner.delete("/enrolments/neural-networks")
    learner.put(f"/enrolments/{slug}")


def finish_day(learner):
    """Answer everything rightly, and return the items in the order in which they came."""
    order = []
    question = learner.question()
    while question:
        order.append(question["item_id"])
        question = learner.answer(question, "right")["next"]["question"]
    return order


def option_text(database, question, correct):
    """The text of a right or a wrong option, which the API itself never tells in advance."""
    query = select(questions.c.content).join(servings).where(servings.c.id == int(question["id"]))
    with database.read() as db:
        options = db.scalar(query)["options"]
    return next(each["text"]["markdown"] for each in options if each["correct"] == correct)
