"""How often the key can be picked from the four options alone. Chance is 25%.

    python -m benchmarks.guesser [FAMILY ...] [-n N] [--tier T] [--unbalanced]

A gradient-boosted classifier learns from N questions which option is the key, and is scored on N/2
more from other seeds. It reads each option's text and nothing else. It shares no code with the
cues that `question_gen` balances, so that it can find what those miss.
"""

import os

# Set before NumPy loads. On a few shared cores, more threads only slow the classifier down.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import argparse
from collections.abc import Sequence
from itertools import combinations
from math import sqrt

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from question_gen import COMPUTED, TIERS, Question, balance, generate
from question_gen.audit import audit
from question_gen.proposals import proposals

OTHERS = np.array([[other for other in range(4) if other != own] for own in range(4)])


def features(texts: Sequence[Sequence[str]]) -> np.ndarray:
    """A row for each option, from the texts of each question's options in rising order."""
    plain = np.array([[text.replace("−", "-").replace(",", "") for text in row] for row in texts])
    value = plain.astype(float)  # (questions, 4)
    digits = np.abs(np.char.replace(plain, ".", "").astype(np.int64))
    units = digits * np.sign(value).astype(np.int64)
    unit = 10.0 ** -np.char.str_len(np.char.partition(plain, ".")[..., 2])
    others = value[:, OTHERS]  # (questions, 4, 3)
    own = value[..., None]
    gaps = np.diff(value)
    span = gaps.sum(axis=1, keepdims=True)
    distances = np.sort(np.abs(others - own))
    zeros = sum(digits % 10**n == 0 for n in range(1, 5))
    length = np.char.str_len(plain)

    def sharing(trait: np.ndarray) -> np.ndarray:
        return (trait[:, OTHERS] == trait[..., None]).sum(axis=-1)

    def closest(target: np.ndarray) -> np.ndarray:
        return np.abs(others - target[..., None]).min(axis=-1) / unit

    traits = [np.sign(value), zeros, length, digits % 10, digits % 100, np.floor(value)]
    traits += [digits % divisor == 0 for divisor in (2, 3, 4, 5)]
    of_option = [
        value,
        np.abs(value),
        np.broadcast_to(np.arange(4), value.shape),
        np.abs(value).argsort().argsort(),
        np.abs(value - 0.5).argsort().argsort(),
        distances.sum(axis=-1) / span,
        (value - value.mean(axis=1, keepdims=True)) / span,
        distances[..., 0] / (np.abs(value) + unit),
        *traits,
        *map(sharing, traits),
        *map(closest, (-value, 1 - value, 2 * value, value / 2, 10 * value, value / 10)),
        np.min(
            [np.abs(others[..., [a, b]].mean(-1) - value) for a, b in combinations(range(3), 2)], 0
        )
        / unit,
    ]
    to_others = [
        others - own,
        (others - own) / span[..., None],
        others / np.where(own == 0, np.nan, own),
        distances / unit[..., None],
        np.gcd(units[:, OTHERS], units[..., None]),
        (units[:, OTHERS] - units[..., None]) % 10,
    ]
    of_set = np.hstack([value, gaps, gaps / span, gaps / np.roll(gaps, 1, axis=1), unit[:, :1]])
    rows = np.dstack([*of_option, *to_others, np.repeat(of_set[:, None], 4, axis=1)])
    return rows.reshape(4 * len(texts), -1).astype(float)


def _examples(asked: Sequence[Question]) -> tuple[np.ndarray, np.ndarray]:
    rising = [sorted(question.options, key=lambda option: option.value) for question in asked]
    keys = np.array([[option.correct for option in row] for row in rising])
    return features([[option.text for option in row] for row in rising]), keys


def score(studied: Sequence[Question], unseen: Sequence[Question]) -> float:
    """The share of unseen questions whose key the guesser picks."""
    rows, keys = _examples(studied)
    model = HistGradientBoostingClassifier(
        max_iter=200, learning_rate=0.06, min_samples_leaf=30, early_stopping=False, random_state=0
    ).fit(rows, keys.ravel())
    rows, keys = _examples(unseen)
    picks = model.decision_function(rows).reshape(-1, 4).argmax(axis=1)
    return float(keys[np.arange(len(keys)), picks].mean())


def report(family_id: str, size: int, tier: int | None) -> float:
    family = COMPUTED[family_id]
    asked = [generate(family, seed, tier) for seed in range(size + size // 2)]
    right = score(asked[:size], asked[size:])
    found = audit(asked[:2000], [mistake.id for mistake in family.mistakes])
    print(
        f"{family_id}: {right:.1%} ± {sqrt(right * (1 - right) / (size // 2)):.1%}; "
        f"{found.distinct_stems} stems and {sum(map(bool, found.offered.values()))} mistakes "
        f"in {found.questions} questions; redraw rate {found.redraw_rate:.0%}",
        flush=True,
    )
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="default: all")
    parser.add_argument("-n", type=int, default=4000, help="questions to learn from")
    parser.add_argument("--tier", type=int, choices=TIERS, help="default: mixed")
    parser.add_argument("--unbalanced", action="store_true", help="keep every proposed set")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - set(COMPUTED):
        parser.error(f"no family {', '.join(sorted(unknown))}. Choose from {', '.join(COMPUTED)}.")
    if arguments.n < 100:
        parser.error("-n is too small to learn from. Give at least 100.")
    if arguments.unbalanced:
        balance.choose = lambda family, tier, rng: next(proposals(family, tier, rng))
    scores = [report(each, arguments.n, arguments.tier) for each in arguments.families or COMPUTED]
    print(f"mean {np.mean(scores):.1%}, highest {max(scores):.1%}")


if __name__ == "__main__":
    main()
