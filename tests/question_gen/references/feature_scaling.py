"""Standardisation and min-max scaling, in 28-digit decimal arithmetic."""

from statistics import mean, pstdev, pvariance


def answers(made, a, b, c, d, x, y, z, method):
    standardise = (method == "standardisation") != ("scaling-method-swap" in made)
    if "use-test-statistics" in made:
        made, sample = set(), [x, y, z]
    else:
        sample = [a, b, c, d]
    centre = mean(sample) if standardise != ("wrong-centre" in made) else min(sample)
    if standardise:
        spread = pvariance(sample) if "variance-std-swap" in made else pstdev(sample)
    else:
        spread = max(sample) - (0 if "max-for-range" in made else min(sample))
    offset = x if "skip-centring" in made else x - centre
    if "reverse-difference" in made:
        offset = -offset
    return [offset * spread if "multiply-for-divide" in made else offset / spread]
