"""A graph's gradient by recursion from the input, in 28-digit decimal arithmetic."""

import re
from math import prod


def local(made, gate, own, other):
    if "*" in gate:
        return own if "own-operand" in made else other
    if "+" in gate:
        return other if "sum-as-product" in made else 1
    if "max-routes-to-all" in made:
        return 1
    return int(own < other if "max-routes-to-smaller" in made else own > other)


def answers(made, gates, x, y, z):
    values = {"x": x, "y": y, "z": z}
    named = [(gate, *re.findall(r"\b[a-z]\b", gate)) for gate in gates]
    for gate, name, left, right in named:
        combine = prod if "*" in gate else sum if "+" in gate else max
        values[name] = combine([values[left], values[right]])

    def gradient(node, gather):
        shares = []
        for gate, name, left, right in named:
            if node in (left, right):
                slope = local(made, gate, values[node], values[right if node == left else left])
                if name == "f" or "omit-upstream" in made:
                    shares.append(slope)
                elif "add-for-multiply" in made:
                    shares.append(slope + gradient(name, gather))
                else:
                    shares.append(slope * gradient(name, gather))
        return gather(shares)

    if "one-path-only" in made:
        return [gradient("x", lambda paths: paths[0]), gradient("x", lambda paths: paths[-1])]
    return [gradient("x", prod if "multiply-for-add" in made else sum)]
