format: 1
title: Unit 4
description: For June.
lessons:
  - {topic: Nets, markdown: "ReLU keeps what is *positive*."}
items:
  - id: q1
    topic: Nets
    tags: &tags [week-1, a]
    stem: |
      Café: what is $\frac{∂y}{∂x}$?

      ![dot](data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==)
    options:
      - {text: "0", correct: true}
      - {text: a < b, why_not: It is **no** number.}
    solution: "| a | b |\n| - | - |\n| 1 | `x` |"
  - {id: q2, stem: How many?, answer: -4.5, tolerance: 0.1, tags: *tags}
  - stem: Pick two.
    multiple: true
    options: [{text: a, correct: true}, {text: b}, {text: c, correct: true}]
  - stem: It costs $5.
    options: [{text: "True"}, {text: "False", correct: true}]
