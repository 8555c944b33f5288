"""Updates in training, in whole numbers."""


def answers(
    made, rows, batch_size, epochs, validation_share=0, test_share=0, accumulated_batches=1
):
    validation = 0 if "include-validation-rows" in made else int(rows * validation_share)
    test = 0 if "include-test-rows" in made else int(rows * test_share)
    training = validation + test if "complement-swap" in made else rows - validation - test
    group = 1 if "ignore-accumulation" in made else accumulated_batches
    batches = len(range(0, training, batch_size))
    per_epoch = len(range(0, batches, group))
    partial = training % (batch_size * group) > 0
    for id, instead in {
        "floor-ceil-swap": per_epoch - partial,
        "count-partial-batch-twice": per_epoch + partial,
        "one-update-per-epoch": 1,
        "one-update-per-example": training,
        "batch-size-for-count": batch_size * group,
    }.items():
        if id in made:
            per_epoch = instead
    if "off-by-one" in made:
        return [per_epoch * (epochs - 1), per_epoch * (epochs + 1)]
    return [per_epoch * (1 if "omit-epochs" in made else epochs)]
