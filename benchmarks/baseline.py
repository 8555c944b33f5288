"""The answer handler that most people would write, to measure ours against.

A sync endpoint with ORM objects looks up a token, updates a card, logs the answer, selects the next
card and commits durably. It generates nothing, and has no limits, repeats or resends.
"""

import os
from datetime import date, timedelta

from fastapi import FastAPI, Header
from pydantic import BaseModel
from sqlalchemy import Index, create_engine, event, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

START = date(2030, 1, 1)


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)


class User(Base):
    __tablename__ = "users"
    token: Mapped[str] = mapped_column(unique=True)


class Card(Base):
    __tablename__ = "cards"
    __table_args__ = (Index("due", "user_id", "due_on"),)
    user_id: Mapped[int]
    due_on: Mapped[date] = mapped_column(default=START)
    repetitions: Mapped[int] = mapped_column(default=0)


class Log(Base):
    __tablename__ = "log"
    card_id: Mapped[int]
    client_id: Mapped[str]


class Answer(BaseModel):
    id: str
    question_id: int


def create_app():
    engine = create_engine(os.environ["NEURODRILL_DATABASE_URL"], pool_size=40)
    if engine.dialect.name == "sqlite":
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA busy_timeout=60000"
        event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    Base.metadata.create_all(engine)
    app = FastAPI()

    def next_card(session, user):
        query = select(Card).where(Card.user_id == user.id).order_by(Card.due_on).limit(1)
        return {"question": {"id": session.scalar(query).id}}

    @app.post("/api/v1/users")
    def sign_up(authorization: str = Header()):
        with Session(engine) as session, session.begin():
            session.add(user := User(token=authorization))
            session.flush()
            session.add_all(Card(user_id=user.id) for _ in range(100))

    @app.get("/api/v1/reviews/next")
    def first_card(authorization: str = Header()):
        with Session(engine) as session:
            user = session.scalar(select(User).where(User.token == authorization))
            return next_card(session, user)

    @app.post("/api/v1/answers")
    def answer(answer: Answer, authorization: str = Header()):
        with Session(engine) as session, session.begin():
            user = session.scalar(select(User).where(User.token == authorization))
            card = session.get(Card, answer.question_id)
            card.repetitions += 1
            card.due_on += timedelta(days=card.repetitions)
            session.add(Log(card_id=card.id, client_id=answer.id))
            return {"next": next_card(session, user)}

    return app
