"""The figure in docs/exam-plan.md."""

from matplotlib.figure import Figure

from benchmarks.exam_plan.simulation import Result

COLOURS = {
    "Exam plan": "#0072b2",
    "Plain SM-2": "#d55e00",
    "Best SM-2": "#f0c060",
    "Best FSRS": "#999999",
}


def draw(results: dict[str, dict[str, Result]], path: str) -> None:
    """A column for each memory model: forgetting above, and the daily load below."""
    figure = Figure(figsize=(11.5, 5.6), layout="constrained")
    figure.suptitle("Simulated learners, 200 cards, 90 days")
    top, bottom = figure.subplots(2, len(results))
    for (model, rows), bars, lines in zip(results.items(), top, bottom, strict=True):
        for name, result in rows.items():
            label = f"{name}\n{result.answers:,.0f}\nanswers"
            bar = bars.bar(label, 100 * result.forgetting.mean(), color=COLOURS[name])
            bars.bar_label(bar, fmt="%.1f%%")
            lines.plot(result.loads.mean(axis=0), color=COLOURS[name], label=name)
        bars.set_title(f"{model} memory")
        bars.tick_params(axis="x", labelsize=8)
        bars.margins(y=0.12)
        lines.set(xlabel="Day", ylim=(0, None))
    top[0].set_ylabel("Forgotten on exam day (%)")
    bottom[0].set_ylabel("Answers a day")
    bottom[0].legend(frameon=False)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=90)
