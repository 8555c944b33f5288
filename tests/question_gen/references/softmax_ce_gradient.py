"""The gradient of softmax cross-entropy, in 28-digit decimal arithmetic."""


def answers(made, logits, true_class, asked, other_target=0, hidden_output=1):
    z = logits[asked - 1]
    sign = -1 if "flip-z-sign" in made else 1
    p = (sign * z).exp() / sum((sign * each).exp() for each in logits)
    if "sigmoid-for-softmax" in made:
        p = 1 / (1 + (-z).exp())
    if "predicted-for-true-class" in made:
        true_class = logits.index(max(logits)) + 1
    if "ignore-smoothing" in made:
        other_target = 0
    is_true = asked == true_class or "true-target-for-all" in made
    y = 1 - other_target * (len(logits) - 1) if is_true else other_target
    gradient = p if "omit-target" in made else p - y
    if "gradient-wrt-probability" in made:
        gradient = -y / p
    if "reverse-difference" in made:
        gradient = -gradient
    if "extra-activation-derivative" in made:
        gradient *= p * (1 - p)
    return [gradient if "omit-input-factor" in made else gradient * hidden_output]
