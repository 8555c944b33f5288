"""Training on scikit-learn's digits, beside its MLPClassifier doing the same work.

    python -m benchmarks.training [--epochs N] [--batch-size N] [--seeds N] [--repeats N]

Both use ReLU layers of the same sizes, softmax with cross-entropy, Adam at the same rate, no
penalty and 64-bit numbers. Each seed has its own split, with a quarter of the images held out. The
two take turns, and the least CPU time of each seed's repeats counts. The exit status is 1 if
`ann_core` is the slower, or is right less than 96% of the time.
"""

import os

# Set before NumPy loads, so that CPU time is that of one thread.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import warnings
from collections.abc import Callable
from statistics import mean
from time import process_time

import numpy as np
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

from ann_core import CROSS_ENTROPY, RELU, SOFTMAX, predict
from ann_core.initialisation import random_network
from ann_core.optimisers import Adam
from ann_core.training import train

HIDDEN_LAYERS = ((64,), (256, 128))
LEARNING_RATE = 0.002
LEAST_ACCURACY = 0.96

Classifier = Callable[[np.ndarray], np.ndarray]


def fit_ours(images, digits, hidden, epochs, batch_size, seed) -> Classifier:
    network = random_network(
        [images.shape[1], *hidden, 10],
        [RELU] * len(hidden) + [SOFTMAX],
        np.random.default_rng(seed),
        uniform=True,
    )
    trained = train(
        network,
        images,
        np.eye(10)[digits],
        CROSS_ENTROPY,
        Adam(LEARNING_RATE),
        epochs=epochs,
        batch_size=batch_size,
        seed=seed,
    )
    return lambda unseen: predict(trained.network, unseen).argmax(axis=1)


def fit_theirs(images, digits, hidden, epochs, batch_size, seed) -> Classifier:
    model = MLPClassifier(
        hidden,
        alpha=0,
        batch_size=batch_size,
        learning_rate_init=LEARNING_RATE,
        max_iter=epochs,
        n_iter_no_change=epochs,  # so that it never stops early
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(images, digits).predict


FITS = {"ann_core": fit_ours, "MLPClassifier": fit_theirs}


def compare(
    hidden: tuple[int, ...], epochs: int, batch_size: int, seeds: int, repeats: int
) -> bool:
    """Print both sides' figures, and say whether ours are good enough."""
    pixels, labels = load_digits(return_X_y=True)
    seconds = {name: [np.inf] * seeds for name in FITS}
    accuracy = {name: [0.0] * seeds for name in FITS}
    for seed in range(seeds):
        images, unseen, digits, answers = train_test_split(
            pixels / 16, labels, stratify=labels, random_state=seed
        )
        for _ in range(repeats):
            for name, fit in FITS.items():
                start = process_time()
                classify = fit(images, digits, hidden, epochs, batch_size, seed)
                seconds[name][seed] = min(seconds[name][seed], process_time() - start)
                accuracy[name][seed] = float(np.mean(classify(unseen) == answers))

    print(f"Hidden layers {list(hidden)}, {epochs} epochs, batches of {batch_size}, {seeds} seeds")
    for name in FITS:
        print(
            f"  {name:<14}{mean(seconds[name]):6.3f} s   held-out accuracy "
            f"{mean(accuracy[name]):.1%} (lowest {min(accuracy[name]):.1%})"
        )
    ratios = np.divide(*seconds.values())
    print(
        f"  time ratio    {ratios.mean():6.2f}     (from {ratios.min():.2f} to {ratios.max():.2f})"
    )
    return bool(ratios.mean() <= 1) and mean(accuracy["ann_core"]) >= LEAST_ACCURACY


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--batch-size", type=int, default=32)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = vars(parser.parse_args())
    if min(arguments.values()) < 1:
        parser.error("give each number as 1 or more.")
    passed = [compare(hidden, **arguments) for hidden in HIDDEN_LAYERS]
    if not all(passed):
        raise SystemExit(f"ann_core is the slower, or is under {LEAST_ACCURACY:.0%} accurate.")


if __name__ == "__main__":
    main()
