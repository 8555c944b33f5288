import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.banks import bank_file, proofreading
from service.banks.formats import registry
from service.banks.formats.source import Source
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from service.errors import Invalid, TooLarge
from tests.service.banks.samples import fixed

OPTIONS = "options: [{text: a, correct: true}, {text: b}]"


def read(data, name):
    return registry.read(Source(data, name))


def read_yaml(*items):
    text = "title: Demo\nitems:\n" + "".join(f"- {item}\n" for item in items)
    return read(text.encode(), "bank.yaml")


def read_json(*items, encoding="utf-8", **fields):
    text = json.dumps({"title": "Demo", "items": items, **fields}, ensure_ascii=False)
    return read(text.encode(encoding), "bank.json")


def texts(item):
    return [option.text for option in item.options]


def test_yaml_options_stay_as_typed():
    typed = ["None", "No", "NaN", "0.40", "007", "null", "true", "1e3", "2030-01-02", "1:30"]
    options = "".join(f"\n  - text: {text}" for text in typed)
    [item] = read_yaml(f"stem: Which?\n  options:{options}\n    correct: yes").items
    assert texts(item) == typed


def test_json_numbers_stay_as_typed():
    data = b"""{"title": 101, "items": [{"id": 7, "stem": "Which?", "options":
        [{"text": 0.40, "correct": 1}, {"text": 1e3}, {"text": true}, {"text": NaN}]}]}"""
    [item] = read(data, "BANK.JSON").items
    assert (item.id, texts(item)) == ("7", ["0.40", "1e3", "true", "NaN"])


def test_keys_are_folded_and_null_fields_dropped():
    [item] = read_yaml(
        "ID: ~\n  Stem: S\n  topic:\n  solution: null\n"
        "  Options: [{Text: a, Correct: TRUE}, {text: b, correct: null, Why not: None}]"
    ).items
    assert (item.id, item.topic, item.solution) == (None, None, None)
    assert item.options[1].why_not == "None"


@pytest.mark.parametrize(
    ("encoding", "stem"),
    [
        ("utf-8", "ŷ∂"),
        ("utf-8", "µ≈"),
        ("utf-8-sig", "σ × é"),
        ("utf-16", "σ × é"),
        ("cp1252", "Café’s 2 × 3"),
    ],
)
def test_common_encodings_are_read(encoding, stem):
    assert read_json(fixed(stem=stem), encoding=encoding).items[0].stem == stem


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        (f"{{stem: S, stem: T, {OPTIONS}}}", "'stem' is given twice"),
        (f"{{stem: S, solutoin: T, {OPTIONS}}}", "'solutoin' is not one of the fields"),
        ("{stem: S, options: [{text: one, two}, {text: b, correct: true}]}", "follows a comma"),
        ("{stem: S, options: [{text: a, correct: true}, {text: [1, 2]}]}", "option 2 text: Give"),
        ("{stem: S, options: [{text: a, correct: maybe}, {text: b}]}", "true or false"),
        ("{stem: S, options: [{text: a, correct: true}, {text: b, correct: true}]}", "not 2"),
        ("{stem: S, options: [{text: a, correct: true}]}", "at least 2"),
        ("{stem: S, options: [a, b]}", "Option 1 must be"),
        (f"{{stem: '', {OPTIONS}}}", "stem: It is empty"),
        (f"{{stem: {'x' * 10_001}, {OPTIONS}}}", "to 10,000 characters"),
        ("{family: gd-update}", "repeats line 3, item 1"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_item_is_skipped_with_its_line_and_reason(item, reason):
    bank = read_yaml("family: gd-update", item, "family: neuron-output")
    assert [each.name() for each in bank.items] == ["gd-update", "neuron-output"]
    [note] = bank.skipped
    assert note.where == "line 4, item 2"
    assert reason in note.reason


def test_text_that_no_database_can_store_is_skipped():
    items = [fixed("a", stem="\ud800"), fixed("\ud800"), fixed("c", key="\0"), {"\ud800": "x"}]
    bank = read(json.dumps({"title": "Demo", "items": items}).encode(), "bank.json")
    assert len([note.model_dump_json() for note in bank.skipped]) == 4


def test_questions_with_one_stem_and_different_options_are_both_kept():
    assert len(read_json(fixed(None), fixed(None, wrong="5")).items) == 2


def test_mending_an_explanation_keeps_a_derived_id():
    [before], [after] = read_json(fixed(None)).items, read_json(fixed(None, solution="Add.")).items
    assert before.name() == after.name()


def test_aliases_share_options():
    bank = read_yaml(
        "{stem: S, options: &o [{text: a, correct: true}, {text: b}]}", "{stem: T, options: *o}"
    )
    assert [texts(item) for item in bank.items] == [["a", "b"], ["a", "b"]]


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("b.yaml", "- a", "needs a 'title'"),
        ("b.yaml", "title: T", "no list of 'items'"),
        ("b.yaml", "items: []", "title: It is missing"),
        ("b.yaml", "title: T\nitems: []\nitems: []", "'items' is given twice"),
        ("b.yaml", "format: 2\ntitle: T\nitems: []", "upgrade"),
        ("b.yaml", "title: é\nitems:\n\t- a", r"Line 3, at '\t- a', is not valid YAML"),
        ("b.yaml", "title: T\nitems: [\x07]", "Line 2 has the control character"),
        ("b.yaml", "title: !x T\nitems: []", "as a tag"),
        ("b.yaml", "title: T\nitems: &a [*a]", "as an alias"),
        ("b.yaml", "title: T\nitems: []\n---\ntitle: U", "several YAML documents"),
        ("b.yaml", "- " * 100_000, "nested too deeply"),
        ("b.yaml", ALIAS_BOMB, "aliases"),
        ("b.json", "[" * 100_000, "nested too deeply"),
        ("b.json", '{"title":\n"$\\sigma$"}', "Write each \\ as \\\\"),
        ("b.json", json.dumps({"title": "T", "items": [0] * 60_001}), "over 60,000 items"),
        ("b.yaml", "title: T\nitems:" + "\n- stem: S" * 60_001, "over 60,000 items"),
        ("b.json", "[" + "0," * 5_000_000, "commas and brackets"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_file_is_refused_with_its_reason(name, text, reason):
    with pytest.raises((Invalid, TooLarge), match=f"Nothing was imported from {name}") as error:
        read(text.encode(), name)
    assert reason in str(error.value)


def test_text_cut_short_by_a_yaml_comment_is_reported():
    bank = read_yaml(f"topic: ∂😀 # fine\n  stem: Give the # of weights\n  {OPTIONS}")
    [note] = bank.warnings
    assert "The stem ends at 'Give the'" in note.reason


def test_latex_swallowed_by_double_quotes_is_reported():
    bank = read_yaml(rf'{{stem: "$\theta$", {OPTIONS}}}', rf"{{stem: '$\beta$', {OPTIONS}}}")
    assert [note.where for note in proofreading.warnings(bank)] == ["line 3, item 1"]


def test_a_bank_whose_longest_option_is_usually_the_key_gets_a_warning_with_the_rate():
    def warnings(long_keys):
        keys = ["the long one"] * long_keys + ["4"] * (20 - long_keys)
        bank = read_json(*(fixed(f"q{n}", key=key) for n, key in enumerate(keys)))
        return [note.reason for note in proofreading.warnings(bank)]

    assert "18 of 20 questions (90%)" in warnings(18)[0]
    assert warnings(11) == []


def test_a_question_whose_options_are_all_keys_is_proofread():
    options = [{"text": text, "correct": True} for text in ("a", "bb")]
    bank = read_json({"stem": "Which?", "multiple": True, "options": options})
    assert (len(bank.items), list(proofreading.warnings(bank))) == (1, [])


AWKWARD = st.sampled_from(["null", "~", "No", "0.40", " #", ": ", "\n", "\r", "\x85", "\u2028"])
ANY_TEXT = st.lists(AWKWARD | st.text(st.characters(codec="utf-8", min_codepoint=1))).map("".join)


@pytest.mark.parametrize("format", ["yaml", "json"])
@given(text=ANY_TEXT)
def test_any_text_survives_export_and_import(format, text):
    item = Item(**fixed(stem=f"a{text}z", solution=text, topic=text[:200]))
    bank = ParsedBank("null", "", [item])
    parsed = read(bank_file.write(bank, format), "bank")
    [back] = parsed.items
    assert (back.content(), back.topic_or_default()) == (item.content(), item.topic)
    assert (parsed.title, parsed.warnings) == ("null", [])


def test_a_file_that_mixes_encodings_gets_a_warning():
    data = f"title: Demo\nitems:\n- stem: café η\n  {OPTIONS}\n# it".encode() + b"\x92s"
    [note] = proofreading.warnings(read(data, "bank.yaml"))
    assert "garbled" in note.reason


def test_text_that_starts_like_a_yaml_anchor_is_not_cut():
    with pytest.raises(Invalid, match="Line 3: YAML reads &x as an anchor"):
        read_yaml(f"{{stem: &x and y, {OPTIONS}}}")
