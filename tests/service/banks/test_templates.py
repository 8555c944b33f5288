import json
import re
from pathlib import Path

import pytest
import yaml
from pydantic import ValidationError
from typer.testing import CliRunner

from question_gen import generate
from service.banks.formats import registry
from service.banks.formats.source import Source
from service.banks.generating import family_of
from service.banks.models import Item
from service.cli import app
from service.errors import Invalid, TooLarge
from tests.service.study.course import study_only

ROOT = Path(__file__).parents[3]
BUILT_IN = ROOT / "question_gen/families/evaluation"
[EXAMPLE] = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/templates.md").read_text("utf-8"), re.S)

MISTAKES = [
    {"id": "drop-bias", "instead": "z = product", "why_not": "{{wrong}}, not {{right}}."},
    {"id": "subtract-bias", "instead": "z = product - b", "why_not": "The bias is added."},
    {"id": "wrong-sign", "instead": "product = -product", "why_not": "Mind the sign."},
]
NEURON = {
    "variables": {
        "x": {"choices": [2, 3, 4]},
        "w": {"min": -2, "max": 2, "step": 0.25},
        "b": {"min": -1.9, "max": 1.9},
    },
    "conditions": ["w != 0"],
    "steps": ["product = w * x", "z = product + b"],
    "stem": "What is {{w}} × {{x}} + {{(b)}}?",
    "solution": ["The product is {{product}}.", "So $z {{= z}}$."],
    "mistakes": MISTAKES,
}


def neuron(**changes):
    return Item(template=NEURON | changes)


def with_mistake(instead):
    return {"mistakes": [*MISTAKES, {"id": "slip", "instead": instead, "why_not": "No."}]}


def run(*arguments, **env):
    result = CliRunner(env=env).invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def example(tmp_path):
    path = tmp_path / "screening.yaml"
    path.write_text(EXAMPLE, "utf-8")
    return path


def test_questions_keep_to_the_ranges_and_each_option_is_its_mistake():
    family = family_of(neuron().content())
    for question in (generate(family, seed) for seed in range(100)):
        b, w, x = question.givens.values()
        assert (x in (2, 3, 4), 0 < abs(w) <= 2, w % 0.25, round(b, 1)) == (True, True, 0, b)
        assert len(question.hints) == 1
        for option in question.options:
            made = option.mistakes
            product = -w * x if "wrong-sign" in made else w * x
            bias = 0 if "drop-bias" in made else -b if "subtract-bias" in made else b
            assert option.value == pytest.approx(product + bias)
            if made == ("drop-bias",):
                told = re.match(r"(.*), not (\S*)\. ", option.why_not.replace("−", "-"))
                assert list(map(float, told.groups())) == pytest.approx([w * x, w * x + b])


def test_the_order_of_keys_and_the_spelling_of_numbers_change_nothing():
    as_text = json.loads(json.dumps(NEURON, sort_keys=True), parse_int=str, parse_float=str)
    assert Item(template=as_text).content() == neuron().content()
    assert family_of({"template": as_text}) is family_of(neuron().content())


def test_a_derived_id_follows_the_stem_alone():
    assert neuron(decimals=3).name() == neuron().name() != neuron(stem="{{w}}{{x}}{{b}}?").name()


HEAVY = [f"s{n} = {' + '.join(['sigmoid(w)'] * 30)}" for n in range(28)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": ["product = w * y"]}, "step product: y is not a variable"),
        ({"steps": ["z = z + 1"]}, "step z: z is not a variable or an earlier step"),
        ({"steps": ["w * x"]}, "step 1: write it as a name and a formula"),
        ({"steps": ["x = 1"]}, "step x: that name is taken"),
        ({"steps": ["product = w / (x - 2)", "z = b"]}, "step product divides by zero when b ="),
        ({"steps": ["product = x^x^x^x^x", "z = b"]}, "step product is too large"),
        ({"steps": ["product = sqrt(w)", "z = b"]}, "step product has no value"),
        ({"steps": [*HEAVY, *NEURON["steps"]]}, "too much work"),
        ({"conditions": ["w != 0", "z > 99"]}, "condition 'z > 99': too few draws"),
        ({"variables": {"lambda": {"choices": [1]}}}, "variable lambda: that name is taken"),
        ({"variables": {"stem": {"choices": [1]}}}, "variable stem: that name is taken"),
        ({"variables": {"x": {"min": 1}}}, "variable x: give either"),
        ({"variables": {"x": {"min": 2, "max": 1}}}, "variable x: 'min' must not exceed"),
        ({"variables": {"x": {"choices": ["nan"]}}}, "variable x: keep it within"),
        ({"stem": "{{y}}?"}, "the stem: y is not"),
        ({"solution": ["a", "{{y}}"]}, "solution line 2: y is not"),
        ({"solution": [{"Add the bias": "z"}]}, "Put the line in 'single quotes'"),
        ({"plausible": "answer > 99"}, "step z: the answer is never plausible"),
        (with_mistake("prod = 1"), "mistake slip: there is no step prod. Perhaps you meant"),
        (with_mistake("product = z"), "mistake slip: z is not a variable or an earlier step"),
        (with_mistake("z = b + product"), "mistake slip: it never changes the answer"),
        (with_mistake("z = 1 / 0"), "mistake slip: it never gives a wrong answer"),
        ({"mistakes": MISTAKES[:2]}, "too seldom give three plausible wrong options"),
    ],
)
def test_a_fault_is_refused_and_named(changes, message):
    with pytest.raises(ValidationError, match=message):
        neuron(**changes)


def test_a_condition_guards_the_steps_after_it():
    steps = ["gap = x - 2", "product = w / gap", "z = product + b"]
    family = family_of(neuron(steps=steps, conditions=["gap != 0"]).content())
    assert {generate(family, seed).givens["x"] for seed in range(30)} == {3, 4}


@pytest.mark.parametrize("beside", [{"family": "gd-update"}, {"stem": "What?"}, {"answer": 1}])
def test_a_template_stands_alone(beside):
    with pytest.raises(ValidationError, match="template"):
        Item(template=NEURON, **beside)


@pytest.mark.parametrize("path", sorted(BUILT_IN.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_built_in_template_is_one_that_an_admin_could_import(path):
    template = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)["template"]
    assert len(generate(family_of(Item(template=template).content()), 0).options) == 4


def test_a_learner_is_asked_a_template_and_told_the_mistake_in_a_typed_answer(learner, admin):
    study_only(learner, admin, [{"id": "z", "template": NEURON | {"conditions": ["w * b > 0"]}}])
    learner.patch("/me", {"typed_answers": True})
    question = learner.question()
    stem = question["stem"]["markdown"].replace("−", "-")
    w, x, *_ = map(float, re.findall(r"-?\d[\d.]*", stem))
    assert f"{w * x:g}, not ".replace("-", "−") in str(learner.answer(question, value=f"{w * x}"))


def test_the_manuals_example_is_the_built_in_family():
    built_in = yaml.safe_load((BUILT_IN / "predictive-value.yaml").read_text("utf-8"))
    assert yaml.safe_load(EXAMPLE)["items"][0]["template"] == built_in["template"]


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_the_manuals_example_imports_and_survives_an_export(example, database_url, ending):
    def bank(*arguments):
        return run("bank", *arguments, NEURODRILL_DATABASE_URL=database_url)

    first, second = example.with_name(f"first.{ending}"), example.with_name(f"second.{ending}")
    assert json.loads(bank("import", example, "--bank", "one", "--json"))["skipped"] == []
    bank("export", "one", "--output", first)
    bank("import", first, "--bank", "two")
    bank("export", "two", "--output", second)
    assert first.read_bytes() == second.read_bytes()
    exported, written = (yaml.safe_load(path.read_bytes())["items"][0] for path in (first, example))
    assert Item(**exported).content() == Item(**written).content()


def test_check_reports_on_the_templates_in_a_file(example):
    [report] = json.loads(run("check", "--file", example, "-n", 100, "--json"))
    assert (report["family"], report["distinct_stems"]) == ("ppv", 100)
    assert report["offered"]["complement-swap"] > 0


def test_check_names_a_template_that_would_be_skipped(example):
    example.write_text(EXAMPLE.replace("others = 1 - share", "others = 1 - shore"), "utf-8")
    with pytest.raises(Invalid, match=r"'ppv'.*step others: shore is not a variable"):
        run("check", "--file", example)


@pytest.mark.parametrize(
    ("stem", "says"),
    [
        ("What is {{w}} × {x} + {{b}}?", "Write {{x}}"),
        ("What is {{w} × {{x}} + {{b}}?", "Write {{w}}"),
        ("What is {{w}} × 3 + {{b}}?", "never shows x"),
    ],
)
def test_a_stem_that_could_not_be_answered_is_refused(stem, says):
    with pytest.raises(ValidationError, match=re.escape(says)):
        neuron(stem=stem)


def test_a_stem_must_show_a_word_that_decides_the_answer():
    variables = NEURON["variables"] | {"way": {"choices": ["plus", "minus"]}}
    steps = ["product = w * x", 'z = product + (b if way == "plus" else -b)']
    with pytest.raises(ValidationError, match="never shows way"):
        neuron(variables=variables, steps=steps)


def test_a_placeholder_that_is_a_latex_argument_keeps_its_braces():
    item = neuron(stem=r"$2^{{x}}$, $\frac{{x}}{{x}}$, $\frac{{{x}}}{2}$ and _{{x}}_: {{w}} {{b}}")
    question = generate(family_of(item.content()), 0)
    expected = r"$2^{N}$, $\frac{N}{N}$, $\frac{N}{2}$ and _N_"
    assert question.stem.startswith(expected.replace("N", f"{question.givens['x']:g}"))


def test_an_answer_rounded_to_a_whole_number_says_so_and_can_be_typed():
    steps = ["product = w * x * 100 / 7", "z = product + b * 10"]
    family = family_of(neuron(steps=steps, decimals=0).content())
    asked = (generate(family, seed) for seed in range(9))
    question = next(each for each in asked if each.numeric.exact % 1 > 0.01)
    assert question.stem.endswith("to the nearest whole number.")
    assert question.numeric.accepts(round(question.numeric.exact))


def test_a_file_with_too_many_templates_is_refused_before_any_is_tried():
    data = json.dumps({"title": "Many", "items": [{"template": {}}] * 501}).encode()
    with pytest.raises(TooLarge, match="500 templates"):
        registry.read(Source(data, "many.json"))
