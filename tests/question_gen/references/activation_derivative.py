"""The slope of an activation, in 28-digit decimal arithmetic."""


def answers(
    made, activation, output=None, z=None, input=None, weight=1, bias=0, leak=0, upstream=1
):
    g = {
        "sigmoid": lambda z: 1 / (1 + (-z).exp()),
        "tanh": lambda z: 1 - 2 / ((2 * z).exp() + 1),
        "relu": lambda z: z if z > 0 else leak * z,
    }[activation]

    def one_less(value):
        if "complement-swap" in made:
            return value
        return 1 + value if "plus-in-slope" in made else 1 - value

    def squared(value):
        return value * (1 if "skip-square" in made else 2 if "double-for-square" in made else value)

    if input is not None:
        z = weight * input + (0 if "drop-bias" in made else bias)
    a = output if z is None else z if "z-for-activation" in made else g(z)
    if "double-activation" in made:
        a = g(a)
    if "value-as-derivative" in made:
        slope = a
    elif activation == "relu":
        slope = 1 if a > 0 or "relu-gate-ignored" in made else leak
    elif "blend-derivatives" in made:
        slope = a * one_less(squared(a))
    elif "square-after-sum" in made and activation == "tanh":
        slope = squared(one_less(a))
    elif (activation == "sigmoid") != ("wrong-derivative" in made):
        slope = a * one_less(a)
    else:
        slope = one_less(squared(a))
    slope *= 1 if "omit-upstream" in made else upstream
    if "omit-downstream-weight" in made:
        return [slope]
    return [slope * (input if "own-operand" in made else weight)]
