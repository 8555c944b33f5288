"""Loading a learner's queue for a study day."""

from datetime import date

from sqlalchemy import Connection, Date, Integer, bindparam, exists, func, literal, null, select

from question_gen import TIERS
from service.accounts.models import Account
from service.scheduling.queue import RECENT_TOPICS, Entry, Queue
from service.tables import Id, banks, cards, enrolments, items, servings

LOOK_AHEAD = 100
"""How far down the queue interleaving looks for another topic."""

# The statements are built once, since building one takes longer than running it.
_learner = bindparam("learner", type_=Id)
_today = bindparam("today", type_=Date)
_most = bindparam("most", type_=Integer)

_on_track = enrolments.c.track.is_(None) | (" " + items.c.tags + " ").contains(
    " " + enrolments.c.track + " "
)
_studied_items = (
    select(items.c.id, items.c.version, items.c.topic)
    .select_from(items.join(banks).join(enrolments))
    .where(enrolments.c.learner_id == _learner, banks.c.published, ~items.c.retired, _on_track)
)
_studied_cards = (
    _studied_items.add_columns(cards.c.tier, cards.c.due_on)
    .join(cards, cards.c.item_id == items.c.id)
    .where(cards.c.learner_id == _learner)
)
_DUE = (
    _studied_cards.where(cards.c.due_on <= _today)
    .order_by(cards.c.due_on, items.c.bank_id, items.c.position)
    .limit(_most)
)
_NEW = (
    _studied_items.add_columns(literal(TIERS[0]), null())
    .where(~exists().where(cards.c.learner_id == _learner, cards.c.item_id == items.c.id))
    # A bank that the learner has just joined is the one that they want to start on.
    .order_by(enrolments.c.created_at.desc(), items.c.bank_id.desc(), items.c.position)
    .limit(_most)
)
# "Today or later" here and below: moving to an earlier time zone must not hand out a fresh day.
_REPEATS = _studied_cards.where(cards.c.repeat_on >= _today).order_by(cards.c.serving_id)
_DONE = select(
    func.count().filter(cards.c.started_on >= _today),
    func.count().filter(cards.c.started_on < _today),
).where(cards.c.learner_id == _learner, cards.c.reviewed_on >= _today)
_RECENT_TOPICS = (
    select(items.c.topic)
    .join(servings)
    .where(servings.c.learner_id == _learner, servings.c.answered)
    .order_by(servings.c.id.desc())
    .limit(RECENT_TOPICS)
)


def load_queue(db: Connection, learner: Account, today: date) -> Queue:
    who = {"learner": learner.id, "today": today}
    started, reviewed = db.execute(_DONE, who).one()
    new_left = max(0, learner.new_per_day - started)
    reviews_left = max(0, learner.reviews_per_day - reviewed)
    due = db.execute(_DUE, who | {"most": max(reviews_left, LOOK_AHEAD)}) if reviews_left else ()
    new = db.execute(_NEW, who | {"most": max(new_left, LOOK_AHEAD)}) if new_left else ()
    return Queue(
        due=[Entry(*row) for row in due],
        new=[Entry(*row) for row in new],
        repeats=[Entry(*row) for row in db.execute(_REPEATS, who)],
        reviews_left=reviews_left,
        new_left=new_left,
    )


def recent_topics(db: Connection, learner_id: int) -> list[str]:
    return list(db.scalars(_RECENT_TOPICS, {"learner": learner_id}))
