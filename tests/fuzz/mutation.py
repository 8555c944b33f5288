"""Small random changes to an input, for the mistakes that flipping bytes is slow to make."""

import re

_AWKWARD = [
    *("0", "-1", "1e999", "1e-999", "1e999999999", "nan", "inf", "9" * 30, "9" * 4400, "²", "٣"),
    *(
        "\0",
        "\r",
        "\t",
        "\n\n",
        "\x85",
        "\u2028",
        "\ufeff",
        "İ",
        "😀",
        "\\ud800",
        "&#xD800;",
        "&#0;",
    ),
    *("", " ", "null", "true", "[]", "{}", "_xD800_", *"\"'\\$%&*#<>{}[]()=~:;,./|"),
]
_WORD = re.compile(rb"[\w.-]+")


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 3, 12, 60])
        if rng.random() < 0.5 and (word := _WORD.search(data, start)):
            start, end = word.span()
        elsewhere = rng.randrange(len(data) + 1)
        replacements = [
            rng.choice(_AWKWARD).encode(),
            rng.choice(_AWKWARD).encode(),
            data[elsewhere : elsewhere + rng.randrange(60)],
            data[start:end][:60] * rng.choice([0, 2, 2, 30, 1000]),
        ]
        data = data[:start] + rng.choice(replacements) + data[end:]
    return data
