"""The metrics of a confusion matrix, in 28-digit decimal arithmetic."""


def answers(made, tp, fp, fn, tn, metric):
    total = tp + fp + fn + tn
    accuracy = (tp + tn) / total
    if "positive-class-swap" in made:
        tp, fp, fn, tn = tn, fn, fp, tp
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    swapped = "precision-recall-swap" in made
    value = {
        "accuracy": recall if "one-class-only" in made else accuracy,
        "precision": recall if swapped else precision,
        "recall": precision if swapped else recall,
        "specificity": tn / (tn + (fn if swapped else fp)),
        "F1 score": 2 * precision * recall / (precision + recall),
    }[metric]
    if "divide-by-total" in made:
        value = (tn if metric == "specificity" else tp) / total
    if "arithmetic-for-harmonic" in made:
        value = (precision + recall) / 2
    if "accuracy-for-metric" in made:
        value = accuracy
    return [1 - value if "complement-swap" in made else value]
