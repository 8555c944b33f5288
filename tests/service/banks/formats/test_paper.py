from collections import Counter

import pytest
from bs4 import BeautifulSoup

from service.banks.formats import paper
from service.banks.models import Item
from tests.service.banks.formats.printable import MULTIPLE, NUMERIC, SINGLE, bank_of, everywhere


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def rows(element):
    return {row.b.text.rstrip("."): row.div.text for row in element.select(".row .row")}


def answers(bank):
    return [
        each.text.split(". ")[1] for each in parsed(paper.write_key(bank)).select(".answers li")
    ]


def choice(texts, key=0, id="q", **fields):
    options = [{"text": text, "correct": index == key} for index, text in enumerate(texts)]
    return Item(id=id, stem="Which?", options=options, **fields)


def test_the_key_uses_the_papers_numbers_and_letters():
    bank = bank_of(SINGLE, MULTIPLE, NUMERIC)
    single, multiple, numeric = parsed(paper.write(bank)).select("section")
    first, second, third = answers(bank)
    assert rows(single)[first] == "Zero"
    assert {rows(multiple)[letter] for letter in second.split(", ")} == {"tanh", "sigmoid"}
    assert "Choose all that apply" in multiple.text
    assert numeric.select(".blank")
    assert third == "−1234567.25 ± 0.00001"

    explained = parsed(paper.write_key(bank)).section
    [wrong] = (letter for letter, text in rows(single).items() if text == "> 0")
    assert rows(explained)[wrong] == "> 0That is the absolute value."
    assert "Well spotted.Negative inputs are cut off" in explained.text


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (choice("wxyz", 0, solution="As w."), choice("wxyz", 2, topic="About y")),
        (choice(["True", "False"]), choice(["False", "True"])),
        (NUMERIC, NUMERIC.model_copy(update={"answer": 3.0, "tolerance": 0.0})),
    ],
)
def test_the_paper_is_the_same_whatever_the_key(one, other):
    assert paper.write(bank_of(one)) == paper.write(bank_of(other))
    assert answers(bank_of(one)) != answers(bank_of(other))


def test_the_paper_has_no_feedback():
    html = paper.write(bank_of(SINGLE)).decode()
    assert not any(words in html for words in ("spotted", "absolute value", "cut off"))


def test_keys_that_were_listed_first_are_spread_over_the_letters():
    counts = Counter(answers(bank_of(*(choice("wxyz", id=f"q{n}") for n in range(400)))))
    assert all(70 < counts[letter] < 130 for letter in "ABCD")


def test_options_that_name_others_keep_their_order():
    texts = ["one", "two", "three", "Both A and B"]
    assert list(rows(parsed(paper.write(bank_of(choice(texts))))).values()) == texts


@pytest.mark.parametrize(("answer", "shown"), [(0, "0"), (100, "100"), (1e-7, "0.0000001")])
def test_numbers_are_written_in_full(answer, shown):
    assert answers(bank_of(Item(stem="How many?", answer=answer))) == [shown]


@pytest.mark.parametrize("write", [paper.write, paper.write_key])
def test_it_is_self_contained(write):
    page = parsed(write(bank_of(SINGLE, Item(stem="![x](https://example.org/a.png)", answer=1))))
    assert page.math
    assert [each["src"][:15] for each in page.select("[src]")] == ["data:image/png;"]
    assert not page.select("script, link")


@pytest.mark.parametrize("write", [paper.write, paper.write_key])
def test_text_stays_text(write):
    typed = "</title><script>alert(1)</script> costs $5 & 2*3*4"
    page = parsed(write(everywhere(typed)))
    assert not page.script
    assert page.title.text.startswith(typed)
    assert page.section.text.count(typed) >= 2
