"""Parts of queries that read one learner's answers, and never scan anyone else's."""

from sqlalchemy import bindparam, func, text

from service.tables import answers, servings

THEIRS = answers.c.learner_id == bindparam("learner")
COUNTED = THEIRS & answers.c.grade.is_not(None)
TOTALS = func.count().label("answers"), func.count().filter(answers.c.correct).label("correct")

# Always true, but without it Postgres scans all the servings for a learner with a long history.
# Written with "=", SQLite would use it too, and might pair each serving with every answer.
_SAME_LEARNER = text("NOT (servings.learner_id <> answers.learner_id)")
WITH_SERVINGS = answers.join(servings, (servings.c.id == answers.c.serving_id) & _SAME_LEARNER)
