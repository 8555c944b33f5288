"""Early stopping, read off the table in decimal arithmetic."""


def answers(
    made, training_losses, validation_losses, patience, asked="stopped", min_gain=0, first_epoch=1
):
    losses = training_losses if "use-training-loss" in made else validation_losses
    gain = 0 if "ignore-min-gain" in made else min_gain

    def answer(allowed):
        improved, failed = [1], []
        for epoch in range(2, len(losses) + 1):
            rival = epoch - 1 if "compare-with-previous" in made else improved[-1]
            better = losses[epoch - 1] < losses[rival - 1] - gain
            (improved if better else failed).append(epoch)
            since = 0 if "patience-not-reset" in made else improved[-1]
            if sum(each > since for each in failed) >= allowed:
                break
        kept, stopped = improved[-1], epoch
        lowest = 1 + losses.index(min(losses))
        if "assume-global-minimum" in made and lowest > stopped:
            kept, stopped = lowest, min(lowest + patience, len(losses))
        row = stopped if (asked == "stopped") != ("stop-best-swap" in made) else kept
        row += ("turning-point-as-best" in made) - ("count-from-zero" in made)
        return first_epoch + row - 1

    if "off-by-one" in made:
        return [answer(patience - 1), answer(patience + 1)]
    return [answer(1 if "ignore-patience" in made else patience)]
