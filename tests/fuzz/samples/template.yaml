title: Generated
items:
  - family: gd-update
  - id: t1
    template:
      variables: {w: {min: 1, max: 9, step: 0.1}, x: {choices: [2, 3, 7]}, f: {choices: [relu, tanh]}}
      conditions: [w != x]
      steps: [z = w * x + 1, y = z if f == "relu" else z / 3]
      stem: 'With {{w}}, {{x}} and {{f}}, what is {{"y" if w > 2 else "it"}}?'
      solution: ['z {{= z}}', {when: w > 2, text: 'So {{y}}.'}]
      decimals: 2
      plausible: answer > -100
      mistakes:
        - {id: no-bias, instead: z = w * x, why_not: No bias.}
        - {id: added, instead: z = w + x + 1, why_not: 'Adds {{w}}.', when: x > 1}
        - {id: sign, instead: z = 1 - w * x, why_not: Wrong sign., rare: true}
