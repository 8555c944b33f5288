"""How the counting questions write their working."""

from ann_core import Run
from ann_core.transformer_counting import (
    AttentionShape,
    count_output_projection,
    count_query_key_value,
)
from question_gen.numbers import number


def projection(inputs: int, outputs: int, biases: bool, count: int) -> str:
    """64 × 32 + 32 = 2,080"""
    added = f" + {number(outputs)}" if biases else ""
    return f"{number(inputs)} × {number(outputs)}{added} = {number(count)}"


def attention_working(shape: AttentionShape, run: Run[float]) -> list[str]:
    """A line for each kind of projection."""
    query, key, _ = run[count_query_key_value]
    joined = shape.heads * shape.head_width
    queries = projection(shape.width, joined, shape.qkv_biases, query)
    lines = [f"The query, key and value projections each have {queries} parameters."]
    if shape.key_value_heads:
        shared = shape.key_value_heads * shape.head_width
        lines = [
            f"The query projection has {queries} parameters.",
            f"Keys and values are only {shape.key_value_heads} × {shape.head_width} = "
            f"{number(shared)} wide, so their projections each have "
            f"{projection(shape.width, shared, shape.qkv_biases, key)}.",
        ]
    if shape.output_projection:
        output = projection(joined, shape.width, shape.output_biases, run[count_output_projection])
        lines.append(f"Attention's output projection has {output}.")
    return lines
