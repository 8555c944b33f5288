"""Adam, in 28-digit decimal arithmetic."""


def answers(made, updates_done=0, **givens):
    # With no update done, a count that is one too low divides by zero.
    slips = ((1, -1) if updates_done else (1,)) if "off-by-one" in made else (0,)
    return [adam(made, updates_done + slip, **givens) for slip in slips]


def adam(
    made,
    t,
    weight,
    learning_rate,
    gradients,
    first_decay,
    second_decay,
    first_moment=0,
    second_moment=0,
    asked="weight",
):
    b1, b2 = (second_decay, first_decay) if "swap-betas" in made else (first_decay, second_decay)

    def average(old, new, beta):
        keep, take = (1 - beta, beta) if "swap-decay-weights" in made else (beta, 1 - beta)
        keep = 0 if "forget-history" in made else keep
        return keep * old + (1 if "wrong-momentum-form" in made else take) * new

    def corrected(moment, beta, skipped_by):
        if made & {"skip-bias-correction", skipped_by}:
            return moment
        return moment / (1 - beta ** (1 if "omit-step-power" in made else t))

    m, v = first_moment, second_moment
    for g in gradients[:1] if "stop-after-one-step" in made else gradients:
        t += 1
        m, v = average(m, g, b1), average(v, g if "skip-square" in made else g * g, b2)
        m_hat = corrected(m, b1, "correct-second-moment-only")
        v_hat = corrected(v, b2, "correct-first-moment-only")
        if asked == "weight":
            if "plain-gd" in made:
                direction = g
            else:
                direction = m_hat / (v_hat if "omit-sqrt" in made else v_hat.sqrt())
            weight += learning_rate * (direction if "ascend-gradient" in made else -direction)
    return {"weight": weight, "first": m_hat, "second": v_hat}[asked]
