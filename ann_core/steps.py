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


@dataclass(frozen=True)
class Run(Generic[T]):
    """A computation's result, and its steps in the order in which they finished."""

    result: T
    calls: Sequence[Call]

    def results(self, step: Step) -> list[Any]:
        """What each call of `step` returned."""
        return [call.result for call in self.calls if call.step is step]

    def __getitem__(self, step: Step) -> Any:
        """What the last call of `step` returned."""
        if results := self.results(step):
            return results[-1]
        raise KeyError(f"This run never called {step.__name__}.")


# A context variable, so that a recording in one thread or task is invisible to the others.
_recording: ContextVar[tuple[list[Call], Sequence[Replacement]] | None] = ContextVar(
    "recording", default=None
)


def step(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function a step that `record` can see."""

    @wraps(function)
    def this_step(*args: P.args, **kwargs: P.kwargs) -> T:
        recording = _recording.get()
        if recording is None:
            return function(*args, **kwargs)
        calls, replacements = recording
        chosen: Callable[..., T] = function
        for replacement in replacements:
            if replacement.step is this_step:
                chosen = partial(replacement.function, chosen)
        result = chosen(*args, **kwargs)
        calls.append(Call(this_step, (*args, *kwargs.values()), result))
        return result

    return this_step


def record(computation: Callable[[], T], replacements: Sequence[Replacement] = ()) -> Run[T]:
    """Run a computation, noting every step that it takes."""
    calls: list[Call] = []
    token = _recording.set((calls, replacements))
    try:
        return Run(computation(), calls)
    finally:
        _recording.reset(token)
