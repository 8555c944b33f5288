place: 20
tracks: [frm, clinician]
template:
  variables:
    prevalence: {min: 0.03, max: 0.65}
    sensitivity: {min: 0.55, max: 0.98}
    specificity: {min: 0.55, max: 0.98}
    result: {choices: [positive, negative]}
  conditions:
    - prevalence != 0.5
    - sensitivity != specificity
  steps:
    - share = prevalence if result == "positive" else 1 - prevalence
    - others = 1 - share
    - hit_rate = sensitivity if result == "positive" else specificity
    - error_rate = 1 - (specificity if result == "positive" else sensitivity)
    - true_results = share * hit_rate
    - false_results = others * error_rate
    - all_results = true_results + false_results
    - value = true_results / all_results
  probability: true
  stem: >-
    A model screens for a condition whose prevalence is {{prevalence}}. Its sensitivity is
    {{sensitivity}} and its specificity is {{specificity}}. (These are teaching numbers, not
    clinical evidence.) What is its {{result}} predictive value: the probability that a {{result}}
    result is correct?
  solution:
    - True {{result}}s, as a share of all cases, are ${{share}} × {{hit_rate}} {{= true_results}}$.
    - False {{result}}s are ${{others}} × {{error_rate}} {{= false_results}}$.
    - Divide the true ones by all {{result}} results, to get ${{true_results}} / {{all_results}} {{= value}}$.
  mistakes:
    - id: sensitivity-as-ppv
      instead: value = hit_rate
      rare: true
      why_not: >-
        This takes the {{"sensitivity" if result == "positive" else "specificity"}}, which is the
        chance of the result given the truth. The question asks the reverse.
    - id: ignore-prevalence
      instead: share = 0.5
      why_not: The prevalence is ignored, as if half of all cases had the condition.
    - id: complement-swap
      instead: value = 1 - value
      why_not: This is the probability that the result is wrong.
    - id: subtract-false-positive-rate
      instead: value = hit_rate - error_rate
      rare: true
      why_not: The false {{result}} rate is subtracted from the true one, with no use of the prevalence.
    - id: prevalence-as-ppv
      instead: value = share
      rare: true
      why_not: This takes the probability before the test, which the result should change.
    - id: skip-normalise
      instead: all_results = 1
      why_not: The true {{result}}s are left as a share of all cases, not of the {{result}} results.
    - id: wrong-group-share
      instead: share = 1 - prevalence if result == "positive" else prevalence
      why_not: The two groups' shares are swapped, so the truly {{result}} get {{wrong}} instead of {{right}}.
    - id: correct-rate-as-error-rate
      instead: error_rate = specificity if result == "positive" else sensitivity
      why_not: The false {{result}} rate is taken as {{wrong}}, when it is one minus that.
    - id: wrong-error-rate
      instead: error_rate = 1 - hit_rate
      why_not: The false {{result}} rate comes from the wrong group, as {{wrong}} instead of {{right}}.
