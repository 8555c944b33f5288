"""Record the steps of a computation, and replace some of them.

Every computation in this library is built from small functions marked `@step`. Called plainly,
they are ordinary functions. Inside `record`, each call is noted, and a `Replacement` may stand in:

    no_bias = Replacement(add_bias, lambda add, total, bias: add(total, 0))
    run = record(lambda: neuron([0.5, 2.0], [0.4, -0.3], 0.1, SIGMOID), [no_bias])
    run.result      # 0.401...
    run[add_bias]   # -0.4
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Step = Callable[..., Any]


@dataclass(frozen=True)
class Replacement:
    """Calls `function(the real step, *its arguments)` in place of `step`.

    Replacements of one step stack: each receives the one before it as the real step.
    """

    step: Step
    function: Callable[..., Any]


class Call(NamedTuple):
    step: Step
    arguments: tuple[Any, ...]
    result: Any


# A `Call` as a plain tuple, which is several times quicker to make. Few are ever looked at.
_Note = tuple[Step, tuple[Any, ...], Any]


@dataclass(frozen=True)
class Run(Generic[T]):
    """A computation's result, and its steps in the order in which they finished."""

    result: T
    _notes: Sequence[_Note]

    @property
    def calls(self) -> list[Call]:
        return [Call(*note) for note in self._notes]

    def steps(self) -> list[Step]:
        """Each step that was called, once, in the order in which they first finished."""
        return list(dict.fromkeys([called for called, _, _ in self._notes]))

    def results(self, step: Step) -> list[Any]:
        """What each call of `step` returned."""
        return [result for called, _, result in self._notes if called is step]

    def __getitem__(self, step: Step) -> Any:
        """What the last call of `step` returned."""
        if results := self.results(step):
            return results[-1]
        raise KeyError(f"This run never called {step.__name__}.")


# A context variable, so that a recording in one thread or task is invisible to the others.
_recording: ContextVar[tuple[list[_Note], dict[Step, Step]] | None] = ContextVar(
    "recording", default=None
)


def step(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function a step that `record` can see."""

    @wraps(function)
    def this_step(*args: P.args, **kwargs: P.kwargs) -> T:
        recording = _recording.get()
        if recording is None:
            return function(*args, **kwargs)
        notes, stand_ins = recording
        result: T = stand_ins.get(this_step, function)(*args, **kwargs)
        notes.append((this_step, (*args, *kwargs.values()) if kwargs else args, result))
        return result

    return this_step


def record(computation: Callable[[], T], replacements: Sequence[Replacement] = ()) -> Run[T]:
    """Run a computation, noting every step that it takes."""
    stand_ins: dict[Step, Step] = {}
    for each in replacements:
        real = stand_ins.get(each.step) or each.step.__wrapped__  # type: ignore[attr-defined]
        stand_ins[each.step] = partial(each.function, real)
    notes: list[_Note] = []
    token = _recording.set((notes, stand_ins))
    try:
        return Run(computation(), notes)
    finally:
        _recording.reset(token)
