"""Logistic regression, in 28-digit decimal arithmetic."""


def answers(
    made,
    coefficients,
    features,
    intercept=0,
    asked="probability",
    other_features=(),
    known_probability=None,
):
    if "ignore-weight-signs" in made:
        coefficients = [abs(w) for w in coefficients]
    if other_features:
        features = [b - a for a, b in zip(features, other_features, strict=True)]
    if "per-unit-odds-ratio" in made:
        features = [(x > 0) - (x < 0) for x in features]
    z = sum(w * x for w, x in zip(coefficients, features, strict=True))
    z += 0 if "drop-bias" in made else intercept
    if made & {"flip-z-sign", "reverse-difference"}:
        z = -z
    if "skip-activation" in made:
        return [z]
    odds = z if "skip-exp" in made else 10**z if "wrong-log-base" in made else z.exp()
    if p := known_probability:
        if "odds-ratio-as-risk-ratio" in made:
            return [p * odds]
        odds *= p if "probability-as-odds" in made else p / (1 - p)
    if asked == "odds-ratio" or (asked == "odds" and "probability-as-odds" not in made):
        return [odds]
    return [odds if "odds-as-probability" in made else odds / (1 + odds)]
