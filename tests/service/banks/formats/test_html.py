import pytest
from hypothesis import given, settings

from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.html import from_markdown, to_markdown
from service.markup import render
from tests.service.banks.formats.xml_banks import PICTURE, PNG, texts


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>a &lt; b,\n 2*3*4</p>", "a < b, 2*3*4"),
        ('10<span style="vertical-align: super">3</span>', "10³"),
        ('<span style="text-decoration:overline">x</span>', r"$\overline{x}$"),
        ('<ol type="a"><li>x</li><li>y</li></ol>', "(a) x\n\n(b) y"),
        ('<ol style="list-style-type:upper-roman"><li>x</li><li>y</li></ol>', "(I) x\n\n(II) y"),
        ("if a<b then", "if a<b then"),
        ("H<sub>2</sub>O, 10<sup>-3</sup>", "H₂O, 10⁻³"),
        ("e<sup>x<sup>2</sup></sup>", "e${}^{x^{2}}$"),
        (r"<div>\( a_1<b \) and \[c<br>>d\]</div>", "$a_1<b$ and $$c >d$$"),
        (
            "<math><mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac></math>",
            r"$\frac{a}{\sqrt{2}}$",
        ),
        ('<math><mi>y</mi><annotation encoding="application/x-tex">z</annotation></math>', "$z$"),
        ('<img class="equation_image" src="/equation_images/x%255E2?scale=1">', "$x^2$"),
        ("<table><tr><td>a|b</td></tr><tr><td>1</td></tr></table>", "| a\\|b |\n| --- |\n| 1 |"),
        ("<style>p {color: red}</style>a<br><br>b", "a\n\nb"),
        ('<img src="a.png" alt="dot" onerror="x()">', PICTURE),
    ],
)
def test_html_keeps_its_meaning(html, markdown):
    assert to_markdown(html, {"a.png": PNG}.get) == (markdown, [])


@pytest.mark.parametrize(
    ("html", "markdown", "warning"),
    [
        ("a<script>alert(1)</script>", "a", "script"),
        ('<a href="javascript:alert(1)">a</a>', "a", "link"),
        ('<img src="gone.png" alt="net">', r"\[net\]", "not in the file"),
        ('<img src="data:image/png;base64,PHN2Zz4=">', r"\[Picture\]", "not a PNG"),
        ('a<audio src="a.mp3"></audio>', "a", "media"),
        ("<div>" * 2000, "", "nested"),
    ],
    ids=range(6),
)
def test_what_is_lost_is_reported(html, markdown, warning):
    text, [reason] = to_markdown(html)
    assert text == markdown
    assert warning in reason


def test_maths_and_emphasis_work_against_their_neighbours():
    html = render(to_markdown(r"2\(x\)\(y\)3 <b>Note:</b>this")[0]).html
    assert html.count("<math") == 2
    assert "<strong>Note:</strong>" in html


@pytest.mark.parametrize("text", ["costs $5", "2*3*4", "a < b", "$a_1 * b_1$", "x**2", "w[0]"])
def test_plain_text_that_shows_as_typed_is_left_alone(text):
    assert plain_to_markdown(text) == text


@pytest.mark.parametrize("text", ["*a*", "__init__", "1. a", "# a", "[a](b)", "`a`", "---", r"\*"])
def test_other_plain_text_is_escaped(text):
    assert render(plain_to_markdown(text)).html == f"<p>{text}</p>"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts)
def test_markdown_renders_the_same_after_a_trip_through_html(text):
    back, warnings = to_markdown(from_markdown(text))
    assert (render(back).html, warnings) == (render(text).html, [])


def test_a_picture_is_not_copied_without_end():
    text, [reason] = to_markdown('<img src="a" alt="dot">' * 50, lambda _: PNG)
    assert text == PICTURE * 10
    assert "first 10 times" in reason
