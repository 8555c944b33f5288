"""Mistakes in sliding a window: how many positions it has, and where one of them lies."""

from ann_core.windows import count_moves, count_positions, padded_size, room_to_slide, window_at
from question_gen.family import mistake

OMIT_PLUS_ONE = mistake(
    "omit-plus-one",
    count_positions,
    lambda count, moves: moves,
    "The + 1 for the window's first position is left out of the size formula, "
    "so a side of the output is {wrong} instead of {right}.",
)
PAD_ONE_SIDE = mistake(
    "pad-one-side",
    padded_size,
    lambda pad, size, padding: pad(size, padding) - padding,
    "The padding is added to one side only, so a padded size is {wrong} instead of {right}.",
)
IGNORE_PADDING = mistake(
    "ignore-padding",
    padded_size,
    lambda pad, size, padding: pad(size, 0),
    "The padding is left out, so a side is taken as {wrong} cells instead of the padded {right}.",
)
COUNT_PADDING_TWICE = mistake(
    "count-padding-twice",
    padded_size,
    lambda pad, size, padding: pad(size, 2 * padding),
    "The padding is doubled for the two sides and then doubled again by the formula, "
    "so a padded size is {wrong} instead of {right}.",
)
IGNORE_STRIDE = mistake(
    "ignore-stride",
    count_moves,
    lambda count, room, stride: count(room, 1),
    "The stride is taken as 1, so the window's moves number {wrong} instead of {right}.",
)
FLOOR_CEIL_SWAP = mistake(
    "floor-ceil-swap",
    count_moves,
    lambda count, room, stride: count(room + stride - 1, stride),
    "The division by the stride is rounded up, as some libraries can be told to do, "
    "so the window's moves number {wrong} instead of {right}. The last would hang over the edge.",
)
IGNORE_KERNEL = mistake(
    "ignore-kernel",
    room_to_slide,
    lambda room, size, kernel: room(size, 0),
    "The window's own size is not subtracted, so its room to slide is {wrong} instead of {right}.",
)
SUBTRACT_KERNEL_TWICE = mistake(
    "subtract-kernel-twice",
    room_to_slide,
    lambda room, size, kernel: room(size, 2 * kernel),
    "The window's size is taken off both ends, although it is lost only once, "
    "so its room to slide is {wrong} instead of {right}.",
)

_HOLDS = "so the window holds, row by row, {wrong} instead of {right}."

WINDOW_IGNORES_STRIDE = mistake(
    "ignore-stride",
    window_at,
    lambda at, image, kernel, stride, padding, row, column: at(
        image, kernel, 1, padding, row, column
    ),
    f"The window is moved one cell at a time and not {{stride}}, {_HOLDS}",
)
WINDOW_IGNORES_PADDING = mistake(
    "ignore-padding",
    window_at,
    lambda at, image, kernel, stride, padding, row, column: at(
        image, kernel, stride, 0, row, column
    ),
    f"The border of zeros is left out, {_HOLDS}",
)
ROW_COLUMN_SWAP = mistake(
    "row-column-swap",
    window_at,
    lambda at, image, kernel, stride, padding, row, column: at(
        image, kernel, stride, padding, column, row
    ),
    f"The row and the column are swapped, {_HOLDS}",
)
COUNT_FROM_ZERO = mistake(
    "off-by-one",
    window_at,
    lambda at, image, kernel, stride, padding, row, column: at(
        image, kernel, stride, padding, row + 1, column + 1
    ),
    f"The output's rows and columns are counted from 0, as in code, and not from 1, {_HOLDS}",
)
