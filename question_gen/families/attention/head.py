"""What the questions on one attention head share: its givens, its wording and its working."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random

from ann_core import Run
from ann_core.activations import LARGEST_UNSHIFTED, exponentiate, normalising_sum
from ann_core.arrays import array
from ann_core.attention import head_width, match_keys, scale_scores
from question_gen.families.matrices import Matrix
from question_gen.family import Family
from question_gen.numbers import added, equals, pick, vector
from question_gen.topics import Topic
from question_gen.wording import table

OPENINGS = {
    "plain": "An attention head reads",
    "credit": "An attention head in a model of loan applications reads",
    "clinical": "An attention head in a model of clinic notes reads",
}


def draw_rows(rng: Random, tokens: int, width: int, reach: float) -> Matrix:
    return tuple(tuple(pick(rng, -reach, reach) for _ in range(width)) for _ in range(tokens))


@dataclass(frozen=True)
class Head(Family):
    queries: Matrix
    """One query, or one for each token."""
    keys: Matrix
    asking: int = 1
    """Whose query the question is about, counting from 1."""
    causal: bool = False
    heads: int = 1
    """How many heads share the model's width. With several, dₖ is left to be worked out."""

    topic = Topic.ATTENTION

    @property
    def model_width(self) -> int:
        return self.heads * len(self.keys[0])

    @property
    def seen(self) -> int:
        """How many tokens, from the first, the query can see."""
        return self.asking if self.causal else len(self.keys)

    def key_width(self) -> int:
        return head_width(self.model_width, self.heads)

    def faults(self) -> Iterator[str]:
        if len({len(row) for row in (*self.queries, *self.keys)}) > 1:
            yield "The queries and keys differ in length. Give them all the same."
        elif abs(array(self.queries) @ array(self.keys).T).max() > LARGEST_UNSHIFTED:
            yield f"Give smaller numbers, so that every q·k is within ±{LARGEST_UNSHIFTED:g}."
        if len(self.queries) != len(self.keys) and (self.causal or len(self.queries) > 1):
            yield "Give one query for each key, or a single query and no causal mask."
        if not 1 <= self.asking <= len(self.queries):
            yield f"asking is {self.asking}. Give a query from 1 to {len(self.queries)}."
        if self.heads < 1:
            yield f"heads is {self.heads}. Give at least 1."

    def decimals(self) -> int:
        return 3

    def described(self, values: Matrix = ()) -> str:
        """The stem, up to its question."""
        columns = {"Query $q$": self.queries if len(self.queries) > 1 else ()}
        columns |= {"Key $k$": self.keys, "Value $v$": values}
        shown = {name: rows for name, rows in columns.items() if rows}
        tokens = enumerate(zip(*shown.values(), strict=True), 1)
        vectors = table(["Token", *shown], ((n, *map(vector, row)) for n, row in tokens))
        query = f" with the query $q = {vector(self.queries[0])}$" if len(self.queries) == 1 else ""
        width = f"$d_k = {len(self.keys[0])}$."
        if self.heads > 1:
            width = (
                f"$d_k$ is the width of one head. The model has width {self.model_width}, "
                f"shared equally among {self.heads} heads."
            )
        mask = " A causal mask lets each token attend only to itself and to earlier tokens."
        return (
            f"{OPENINGS[self.setting]} {len(self.keys)} tokens{query}.{vectors}"
            "A query's attention weights are the softmax, over the keys, of the scores "
            rf"$q · k / \sqrt{{d_k}}$, where {width}{mask * self.causal}"
        )

    def working(self, run: Run[float]) -> list[str]:
        """The solution, up to the total of the exponentials."""
        dots, scores, powers = (
            run[each][: self.seen] for each in (match_keys, scale_scores, exponentiate)
        )
        width = run[head_width]
        lines = []
        if self.causal:
            lines.append(
                f"The mask hides every token after token {self.asking}, so leave out their keys."
            )
        divide = "Divide"
        if self.heads > 1:
            divide = f"Here $d_k = {self.model_width} / {self.heads} = {width}$, so divide"
        return [
            *lines,
            f"Take the query's dot product with each key: ${vector(dots)}$.",
            rf"{divide} by $\sqrt{{{width}}} {equals(sqrt(width))}$: "
            f"the scores are ${vector(scores)}$.",
            f"Exponentiate the scores and add them up: ${added(powers)} "
            f"{equals(run[normalising_sum].item())}$.",
        ]
