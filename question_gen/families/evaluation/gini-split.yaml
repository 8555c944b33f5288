place: 30
tracks: [frm, university]
template:
  variables:
    left_yes: {min: 2, max: 60}
    left_no: {min: 2, max: 60}
    right_yes: {min: 2, max: 60}
    right_no: {min: 2, max: 60}
    measure: {choices: [Gini impurity, entropy]}
    asked: {choices: [impurity, gain]}
  conditions:
    - left_size != right_size
    - before - after > 0.03
  steps:
    - in_bits = measure == "entropy"
    - yes = left_yes + right_yes
    - no = left_no + right_no
    - left_size = left_yes + left_no
    - right_size = right_yes + right_no
    - before = entropy(yes, no) if in_bits else gini(yes, no)
    - left = entropy(left_yes, left_no) if in_bits else gini(left_yes, left_no)
    - right_node = entropy(right_yes, right_no) if in_bits else gini(right_yes, right_no)
    - weight = left_size / (left_size + right_size)
    - after = weight * left + (1 - weight) * right_node
    - result = before - after if asked == "gain" else after
  decimals: 3
  plausible: 0 < answer < 1
  stem: |-
    A decision tree splits a node of loans in two.

    | Child | Defaulted | Repaid |
    |---|---|---|
    | Left | {{left_yes}} | {{left_no}} |
    | Right | {{right_yes}} | {{right_no}} |

    Impurity is measured by the {{measure}}, {{"−Σ p log₂ p" if in_bits else "1 − Σ p²"}}, where p is each class's share of a node. What is the {{"gain from the split: the fall in impurity" if asked == "gain" else "weighted impurity after the split"}}?
  solution:
    - The {{measure}} is {{left}} in the left child and {{right_node}} in the right.
    - The children hold {{left_size}} and {{right_size}} loans, so the left one's weight is {{weight}}.
    - Weigh them, to get ${{weight}} × {{left}} + (1 − {{weight}}) × {{right_node}} {{= after}}$.
    - when: asked == "gain"
      text: >-
        The parent has {{yes}} defaulted and {{no}} repaid, with an impurity of {{before}}. The gain
        is ${{before}} − {{after}} {{= result}}$.
  mistakes:
    - id: unweighted-children
      instead: weight = 0.5
      why_not: The children count equally, though they hold {{left_size}} and {{right_size}} loans.
    - id: entropy-gini-swap
      instead: in_bits = measure != "entropy"
      why_not: The {{"entropy" if in_bits else "Gini impurity"}} is used instead of the {{measure}}.
    - id: impurity-for-gain
      instead: result = after if asked == "gain" else before - after
      why_not: The impurity after the split is confused with the gain, which is the fall in impurity.
    - id: complement-swap
      when: asked == "impurity" and not in_bits
      instead: after = 1 - after
      why_not: Σ p² is not subtracted from 1, so this measures purity.
    - id: half-factor
      when: not in_bits
      instead: result = result / 2
      rare: true
      why_not: Each node is scored as p(1 − p), which is half its Gini impurity.
    - id: swap-weights
      instead: weight = right_size / (left_size + right_size)
      why_not: Each child is weighted by the size of the other.
    - id: one-child-only
      instead: weight = 1
      why_not: Only the left child is counted.
    - id: one-child-only
      instead: weight = 0
      why_not: Only the right child is counted.
