"""Mini-batches and epochs.

An epoch is one pass through the training rows, a batch at a time, with one update after each
batch. If the batch size does not divide the rows, the last batch is smaller, and is kept.
"""

from ann_core.steps import step


def batch_slices(rows: int, batch_size: int) -> list[slice]:
    """Each batch of an epoch, as a slice of the rows. To shuffle, slice a permutation of them."""
    starts = (n * batch_size for n in range(count_batches(rows, batch_size)))
    return [slice(start, min(start + batch_size, rows)) for start in starts]


@step
def count_held_out(rows: int, share: float) -> int:
    """The rows that are set aside for validation or testing, to the nearest row."""
    if not 0 <= share < 1:
        raise ValueError(f"The share held out is {share}. Give one from 0 up to, but not, 1.")
    return round(rows * share)


@step
def count_training_rows(rows: int, validation_share: float = 0.0, test_share: float = 0.0) -> int:
    """Both shares are of all the rows."""
    left = rows - count_held_out(rows, validation_share) - count_held_out(rows, test_share)
    if left < 1:
        raise ValueError(f"That leaves no rows of the {rows} to train on. Hold out fewer.")
    return left


@step
def count_batches(rows: int, batch_size: int) -> int:
    """rows / batch size, rounded up."""
    if rows < 1 or batch_size < 1:
        raise ValueError(
            f"There are {rows} training rows and a batch size of {batch_size}. "
            "Give at least 1 of each."
        )
    return -(-rows // batch_size)


@step
def over_epochs(batches: int, epochs: int) -> int:
    """Every epoch goes through all the batches again."""
    if epochs < 0:
        raise ValueError(f"There are {epochs} epochs. Give 0 or more.")
    return batches * epochs


@step
def rows_per_update(batch_size: int, accumulated_batches: int) -> int:
    """Adding up several batches' gradients before an update acts as one larger batch."""
    if accumulated_batches < 1:
        raise ValueError(f"{accumulated_batches} batches are accumulated. Give at least 1.")
    return batch_size * accumulated_batches


@step
def count_updates(rows: int, batch_size: int, epochs: int, accumulated_batches: int = 1) -> int:
    """How often the weights change in training on so many rows."""
    per_epoch = count_batches(rows, rows_per_update(batch_size, accumulated_batches))
    return over_epochs(per_epoch, epochs)
