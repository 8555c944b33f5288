"""What has changed in a learner's cards and answers. Each change has its own rising number."""

from sqlalchemy import Connection

from service.offline.models import Changes
from service.study import history
from service.study.desks import Desk
from service.tables import answers, cards


def since(db: Connection, desk: Desk, revision: int, limit: int) -> Changes:
    """The first `limit` changes after `revision`."""
    # The desk was read first, so whatever is committed meanwhile is left for the next call.
    changed_cards, changed_answers = (
        db.execute(
            query.where(column > revision, column <= desk.revision)
            .order_by(column)
            .limit(limit + 1)
        ).all()
        for query, column in [
            (history.cards_of(desk.learner.id), cards.c.revision),
            (history.answers_of(desk.learner.id), answers.c.revision),
        ]
    )
    revisions = sorted(row.revision for row in [*changed_cards, *changed_answers])
    more = len(revisions) > limit
    last = revisions[limit - 1] if more else desk.revision
    return Changes(
        cards=[history.listed_card(r, desk.today) for r in changed_cards if r.revision <= last],
        answers=[history.logged_answer(r) for r in changed_answers if r.revision <= last],
        revision=last,
        more=more,
    )
