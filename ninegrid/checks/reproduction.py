"""The failing steps of a search as a Run, and the source of a call that opens them in the stepper."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from traceback import walk_stack

from ninegrid.checks.attempts import Attempt
from ninegrid.execution.errors import select_user_frames
from ninegrid.problems.puzzle.board import Board
from ninegrid.solver.replaying import replay
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import _


def build_run(attempt: Attempt, name: str, selected_states: Sequence[Hashable]) -> Run:
    """Replay an attempt. The goal that it returned takes the last step, as in the built-in loop."""
    problem, states = attempt.case.problem, attempt.states
    last_states = (attempt.path or selected_states)[-1:]
    goals = [state for state in last_states if problem.is_goal(state) and state not in states]
    run = replay(problem, list(map(problem.export_state, [*states, *goals])))
    result = run.result if run.outcome == "invalid" else replace(run.result, detail="")
    return replace(run, strategy=name, result=result)


def find_caller_names() -> dict[int, str]:
    """Return the variable names of the innermost user code, by the ids of their values."""
    frames = [frame for frame, _line in select_user_frames(list(walk_stack(sys._getframe())))]
    variables = {**frames[0].f_globals, **frames[0].f_locals} if frames else {}
    return {id(value): name for name, value in variables.items() if name.isidentifier() and name[0] != "_"}


def format_argument(value: object, names: Mapping[int, str]) -> str:
    """Return a literal or a variable name for `value`, or raise KeyError."""
    if isinstance(value, str | Board):
        text = repr(str(value))
        return text if '"' in text else f'"{text[1:-1]}"'
    if value is None or type(value) in (bool, int, float):
        return repr(value)
    if isinstance(value, list | tuple) and id(value) not in names:
        return f"[{', '.join(format_argument(item, names) for item in value)}]"
    return names[id(value)]


def describe_stepper_call(arguments: Sequence[object], options: Mapping[str, object], step: int) -> str:
    """Offer the call that repeats `check_search(*arguments, **options)` and opens its run at `step`."""
    names = find_caller_names()
    try:
        texts = [format_argument(value, names) for value in arguments]
        texts += [f"{name}={format_argument(value, names)}" for name, value in options.items()]
    except KeyError:
        call = f"ng.stepper(verdict.run, step={step})"
        return _("To see this step, assign this result to verdict, and run: {call}", call=call)
    call = f"ng.stepper(ng.check_search({', '.join(texts)}).run, step={step})"
    return _("To see this step, run: {call}", call=call)
