"""Upload offline answers, beside the `anki` package answering cards: python -m benchmarks.batches

neurodrill gets batches of 200 over HTTP, and marks, schedules and durably commits them. Anki
answers 200 cards in this process, on its own collection file, with a transaction each.
Only the answering is timed.
"""

import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from random import Random
from statistics import median
from uuid import uuid4

import uvloop
from anki.collection import Collection
from anki.scheduler.v3 import CardAnswer

from benchmarks.client import connected, new_learner
from benchmarks.servers import databases, settle, start

SIZE, ROUNDS = 200, 9


async def upload(server, rng):
    async with connected(server.url, await new_learner(server.url)) as client:
        questions = (await client.call("/packs", {"size": SIZE}))["questions"]
        settle(server)
        answers = [
            {
                "id": uuid4(),
                "question_id": question["id"],
                "option_ids": [rng.choice("abcd")],
                "answered_at": datetime.now(UTC),
            }
            for question in questions
        ]
    async with connected(server.url, client.token) as client:
        started = time.perf_counter()
        results = (await client.call("/answers/batch", {"answers": answers}))["results"]
        seconds = time.perf_counter() - started
    assert [each["status"] for each in results] == ["accepted"] * SIZE
    return SIZE / seconds


def answer_in_anki(collection, rng):
    cards = []
    for number in range(SIZE):
        note = collection.new_note(collection.models.by_name("Basic"))
        note["Front"], note["Back"] = f"Question {uuid4()}", str(number)
        collection.add_note(note, collection.decks.id("Default"))
        cards += note.cards()
    started = time.perf_counter()
    for card in cards:
        card.start_timer()
        # What `answerCard` does, less its reloading of the card.
        states = collection._backend.get_scheduling_states(card.id)
        rating = rng.choice([CardAnswer.AGAIN] * 3 + [CardAnswer.GOOD])
        answer = collection.sched.build_answer(card=card, states=states, rating=rating)
        collection.sched.answer_card(answer)
    return SIZE / (time.perf_counter() - started)


if __name__ == "__main__":
    print("| Database | neurodrill, answers a second | Anki | Ratio |\n|---|---|---|---|")
    for name, new_url in databases():
        with ExitStack() as stack:
            server, rng = start(stack, new_url()), Random(0)
            collection = Collection(f"{stack.enter_context(tempfile.TemporaryDirectory())}/a.anki2")
            stack.callback(collection.close)
            runs = [
                (uvloop.run(upload(server, rng)), answer_in_anki(collection, rng))
                for _ in range(ROUNDS)
            ]
        ours, theirs = map(median, zip(*runs, strict=True))
        print(f"| {name} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |", flush=True)
