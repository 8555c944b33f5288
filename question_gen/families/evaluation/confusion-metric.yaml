place: 10
tracks: [frm, university, clinician]
template:
  variables:
    tp: {min: 10, max: 160}
    fp: {min: 5, max: 140}
    fn: {min: 5, max: 140}
    tn: {min: 10, max: 190}
    metric: {choices: [accuracy, precision, recall, specificity, F1 score]}
  conditions:
    - fp != fn
  steps:
    - total = tp + fp + fn + tn
    - of_negatives = metric == "specificity"
    - found = tn if of_negatives else tp
    - missed = fp if of_negatives else fn
    - false_alarms = fn if of_negatives else fp
    - >-
      errors = false_alarms if metric == "precision"
      else (missed + false_alarms) / 2 if metric == "F1 score" else missed
    - hits = tp + tn if metric == "accuracy" else found
    - cases = total if metric == "accuracy" else found + errors
    - score = hits / cases
  probability: true
  stem: |-
    A classifier gives these counts on a test set.

    | Actual class | Predicted positive | Predicted negative |
    |---|---|---|
    | Positive | {{tp}} | {{fn}} |
    | Negative | {{fp}} | {{tn}} |

    What is its {{metric}}, as a proportion?
  solution:
    - Read off the cells. TP is {{tp}}, FN is {{fn}}, FP is {{fp}} and TN is {{tn}}.
    - when: metric == "accuracy"
      text: Accuracy is the share of all cases that are classed correctly, (TP + TN) / total.
    - when: metric == "precision"
      text: Precision is the share of predicted positives that are correct, TP / (TP + FP).
    - when: metric == "recall"
      text: Recall is the share of actual positives that are found, TP / (TP + FN).
    - when: metric == "specificity"
      text: Specificity is the share of actual negatives that are cleared, TN / (TN + FP).
    - when: metric == "F1 score"
      text: F1 is the harmonic mean of precision and recall, which is TP / (TP + (FP + FN) / 2).
    - So the {{metric}} is ${{hits}} / {{cases}} {{= score}}$.
  mistakes:
    - id: precision-recall-swap
      when: metric in ("precision", "recall", "specificity")
      instead: errors = missed if metric == "precision" else false_alarms
      why_not: >-
        False positives and false negatives are confused, so {{wrong}} errors are counted instead
        of {{right}}.
    - id: positive-class-swap
      instead: of_negatives = metric != "specificity"
      why_not: The positive and negative classes are swapped.
    - id: complement-swap
      instead: score = 1 - score
      why_not: This is one minus the {{metric}}, which measures what is wrong and not what is right.
    - id: divide-by-total
      instead: cases = total
      why_not: The count is divided by all {{wrong}} cases instead of {{right}}.
    - id: accuracy-for-metric
      instead: score = (tp + tn) / total
      why_not: The accuracy is used, which counts the correct cases of both classes.
    - id: arithmetic-for-harmonic
      when: metric == "F1 score"
      instead: score = mean(found / (found + missed), found / (found + false_alarms))
      why_not: Precision and recall are simply averaged, but F1 is their harmonic mean.
    - id: one-class-only
      when: metric == "accuracy"
      instead: score = found / (found + missed)
      why_not: Only one actual class is counted, but accuracy covers both.
