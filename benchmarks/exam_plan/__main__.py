"""Exam-day forgetting with the exam plan, and with SM-2 and FSRS given as many answers.

    python -m benchmarks.exam_plan [--first-seed N] [--plot FILE]

A peer's result swings with where the exam falls between two reviews. So the plan is judged against
the peer's best over several settings and two paces of new cards.
"""

import argparse
from collections.abc import Callable
from functools import cache, partial

from benchmarks.exam_plan.memories import MODELS
from benchmarks.exam_plan.plot import draw
from benchmarks.exam_plan.schedulers import NEW_PER_DAY, Fsrs, Plan, Sm2
from benchmarks.exam_plan.simulation import Result, simulate

LEARNERS = {"FSRS-6": 60, "Half-life": 6, "ACT-R": 4}
"""Only the FSRS-6 learners differ in more than their luck."""
PACES = (NEW_PER_DAY, 7)
"""New cards a day: the default, and the pace at which the plan starts."""
PEERS = {
    "SM-2": (Sm2, 1.0, [1.5, 1.25, 1.1, 1.0, 0.9, 0.75, 0.6, 0.5, 0.4, 0.3]),
    "FSRS": (
        Fsrs,
        0.9,
        [0.78, 0.8, 0.82, 0.84, 0.85, 0.86, 0.87, 0.9, 0.91, 0.92, 0.93, 0.94, 0.95],
    ),
}
"""The scheduler, its default setting, and its settings from the lightest to the heaviest."""


def up_to_equal(
    run: Callable[[float], Result], settings: list[float], default: float, answers: float
) -> list[float]:
    """The settings from the default to the lightest that takes at least `answers`.

    If the default takes more already, that lightest setting alone.
    """
    start = place = settings.index(default)
    while place > 0 and run(settings[place - 1]).answers >= answers:
        place -= 1
    while run(settings[place]).answers < answers:
        place += 1
    return settings[min(start, place) : place + 1]


def compare(model: str, seeds: range) -> dict[str, Result]:
    """Prints one model's rows and verdicts, and returns the results to plot."""
    plan = simulate(MODELS[model], Plan, seeds)
    print(f"\n{model}, {len(seeds)} learners")
    print(f"{'':36}answers  forgotten  recall 30 days on  worst peak")
    show("Exam plan", plan)
    plain = simulate(MODELS[model], Sm2, seeds)
    best = {"Exam plan": plan, "Plain SM-2": plain}
    verdicts = [verdict("busiest day / average", plan.peaks.max(), plan.peaks.max() <= 3)]
    ratio = plan.forgetting.mean() / plain.forgetting.mean()
    verdicts.append(verdict("forgetting / plain SM-2, answers not matched", ratio, ratio <= 1 / 3))
    for peer, (scheduler, default, settings) in PEERS.items():
        tried = []
        for pace in PACES:
            run = cache(partial(run_peer, model, seeds, partial(scheduler, new_per_day=pace)))
            fair = up_to_equal(run, settings, default, plan.answers)
            for setting in dict.fromkeys([default, *fair]):
                note = "" if setting in fair else "  (not compared: more answers)"
                show(f"{peer} at {setting}, {pace} new a day", run(setting), note)
            tried += map(run, fair)
        rival = best[f"Best {peer}"] = min(tried, key=lambda result: result.forgetting.mean())
        ratio = plan.forgetting.mean() / rival.forgetting.mean()
        gain = plan.later_recall.mean() - max(result.later_recall.mean() for result in tried)
        verdicts.append(verdict(f"forgetting / {peer}'s best", ratio, ratio <= 1 / 3))
        verdicts.append(verdict(f"later recall − {peer}'s best, points", 100 * gain, gain >= 0))
    print(*verdicts, sep="\n")
    return best


def run_peer(model: str, seeds: range, scheduler: Callable, setting: float) -> Result:
    return simulate(MODELS[model], partial(scheduler, setting), seeds)


def show(name: str, result: Result, note: str = "") -> None:
    print(
        f"{name:36}{result.answers:7.0f}{result.forgetting.mean():11.2%}"
        f"{result.later_recall.mean():19.1%}{result.peaks.max():12.2f}{note}"
    )


def verdict(name: str, value: float, met: bool) -> str:
    return f"  {'met ' if met else 'MISS'}  {name}: {value:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=2000, help="0 to 29 tuned the plan")
    parser.add_argument("--plot", help="an image file to write")
    args = parser.parse_args()
    results = {
        model: compare(model, range(args.first_seed, args.first_seed + learners))
        for model, learners in LEARNERS.items()
    }
    if args.plot:
        draw(results, args.plot)


if __name__ == "__main__":
    main()
