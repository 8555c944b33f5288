from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from service.markup import new_parser, render, render_inline


@pytest.mark.parametrize(
    "text", ["costs $5", "costs $5 and $10", "2*3*4", "w1*x1 + w2*x2", "x**2 + y**2", "w_1 + w_2"]
)
def test_prices_and_arithmetic_show_as_typed(text):
    assert render(text).html == f"<p>{text}</p>"
    assert render(text).markdown == text


def test_text_with_no_markup_comes_out_as_the_parser_would_have_it():
    rng, parser = Random(0), new_parser()
    pieces = [*"aZ10 .,;:?'()/=+%−×≈½-*_#", "    ", "1. ", "---", "(c)", "http://a.b"]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        assert render_inline(text).html == parser.renderInline(text)
        assert render(text).html == parser.render(text).strip()


def test_emphasis_still_works():
    assert render_inline("*not* **Re**LU").html == "<em>not</em> <strong>Re</strong>LU"


def test_maths_becomes_mathml():
    assert "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>" in render(r"$\frac12$").html
    assert "⟹" in render(r"$a \implies b$").html


def test_a_displayed_formula_stays_inside_its_paragraph():
    assert render("So $$x$$ holds").html == (
        '<p>So <math display="block"><mi>x</mi></math> holds</p>'
    )


@pytest.mark.parametrize(
    "formula",
    [r"$\nonsense{x}$", "$" + "{" * 9000 + "$", r"$\newcommand{\a}{{\a}}\a$"],
    ids=["unknown", "deep", "macro"],
)
def test_a_formula_that_cannot_be_converted_shows_its_source(formula):
    assert formula in render(formula).html


@pytest.mark.parametrize("wrap", ["{}", "$\\text{{{}}}$", "$\\nonsense {}$", "`{}`"])
def test_typed_tags_stay_visible_as_text(wrap):
    html = render(wrap.format("<script>alert(1)</script>")).html
    assert "&lt;script&gt;" in html
    assert "<script" not in html


def test_nothing_is_fetched_and_no_link_runs_a_script():
    assert "<img" not in render("![net](https://example.com/net.png)").html
    assert "href" not in render("[go](javascript:alert(1))").html


def test_tables_keep_their_alignment():
    assert '<td style="text-align:right">1</td>' in render("|x|\n|-:|\n|1|").html


def test_an_option_starts_no_list_or_quotation():
    assert render_inline("1. Add").html == "1. Add"
    assert render_inline("> 0").html == "&gt; 0"


def test_threads_do_not_mix_their_texts():
    texts = [f"**{n}** is $x^{{{n}}}$" for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(render, texts)) == [render(text) for text in texts]


def test_a_command_between_digits_is_maths_and_powers_are_not_bold():
    html = render_inline(r"A 3$\times$3 kernel, 5$\times$5 input, x**n + y**n").html
    assert html.count("<math>") == 2
    assert "3 kernel, 5" in html
    assert html.endswith("x**n + y**n")


def test_a_root_with_many_nested_brackets_stays_as_typed():
    formula = r"$\frac\sqrt[" + "rt[" * 30 + "3]{b}{c}$"
    assert formula in render_inline(formula).html
    assert "<mroot>" in render_inline(r"$\sqrt[3]{W^{[1]}}$").html
