place: 40
tracks: [frm, university]
template:
  variables:
    a: {min: -2.5, max: 3.5}
    b: {min: -2.5, max: 3.5}
    c: {min: -2.5, max: 3.5}
    d: {min: -2.5, max: 3.5}
    x: {min: -2.5, max: 3.5}
    y: {min: -2.5, max: 3.5}
    z: {min: -2.5, max: 3.5}
    method: {choices: [standardisation, min-max scaling]}
  conditions:
    - max(a, b, c, d) - min(a, b, c, d) > 0.5
    - y != z
  steps:
    - standardise = method == "standardisation"
    - centre = mean(a, b, c, d) if standardise else min(a, b, c, d)
    - spread = std(a, b, c, d) if standardise else max(a, b, c, d) - min(a, b, c, d)
    - offset = x - centre
    - scaled = offset / spread
  stem: >-
    A feature has the values {{a}}, {{b}}, {{c}} and {{d}} in the training set, and {{x}}, {{y}} and
    {{z}} in the test set. It is rescaled by {{method}}:
    {{"subtract the mean, then divide by the standard deviation (over n, not n − 1)" if standardise
    else "subtract the minimum, then divide by the range"}}. What does the test value {{x}} become?
  solution:
    - Use the training set alone. Its {{"mean" if standardise else "minimum"}} is {{centre}}.
    - Its {{"standard deviation" if standardise else "range"}} is {{spread}}.
    - So the value becomes $({{x}} − {{(centre)}}) / {{spread}} {{= scaled}}$.
  mistakes:
    - id: scaling-method-swap
      instead: standardise = method != "standardisation"
      why_not: This uses {{"standardisation" if standardise else "min-max scaling"}} instead of {{method}}.
    - id: variance-std-swap
      when: standardise
      instead: spread = variance(a, b, c, d)
      why_not: The divisor is the variance, {{wrong}}, and not its square root.
    - id: skip-centring
      instead: offset = x
      why_not: The {{"mean" if standardise else "minimum"}} is not subtracted first.
    - id: multiply-for-divide
      instead: scaled = offset * spread
      rare: true
      why_not: The value is multiplied by {{spread}}, when it should be divided.
    - id: use-test-statistics
      instead: >-
        scaled = (x - mean(x, y, z)) / std(x, y, z) if standardise
        else (x - min(x, y, z)) / (max(x, y, z) - min(x, y, z))
      rare: true
      why_not: The statistics come from the test set, which must be scaled just as the training set was.
    - id: max-for-range
      when: not standardise
      instead: spread = max(a, b, c, d)
      why_not: The divisor is the maximum, {{wrong}}, and not the range, {{right}}.
    - id: wrong-centre
      instead: centre = min(a, b, c, d) if standardise else mean(a, b, c, d)
      why_not: The {{"minimum" if standardise else "mean"}} is subtracted, {{wrong}} instead of {{right}}.
    - id: reverse-difference
      instead: offset = centre - x
      why_not: The subtraction is the wrong way round.
