"""How results are pickled, and the table through which those of earlier releases open.

A result is stored as its name in `goeval` and its public fields, so its class can move and grow.
"""

import sys
from dataclasses import MISSING, fields
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

import goeval

Result = TypeVar("Result")

# Earlier releases stored a class's module, and its fields by position. A class that is not listed
# was a private part of a result, and is dropped, as is a field that the class no longer has.
RELEASED = {
    "goeval.go.board": {"String": "colour stones liberties"},
    "goeval.go.entropy": {"Entropy": "moves orders value exact effective_liberties ko certainty"},
    "goeval.go.fights": {"Fight": "status colour stones against stake attack defence ko certainty"},
    "goeval.go.groups": {"Group": "colour stones status survival certainty attack defence ko"},
    "goeval.go.reading.counting": {
        "LibertyCount": "outside eye_size eye",
        "RaceCount": "black white shared exact",
    },
    "goeval.go.scoring": {
        "Score": "result lead rules komi compensation points dead seki territory dame finished "
        "unsettled counted recorded"
    },
    "goeval.go.search": {"SearchResult": "outcome value line nodes certainty depth region"},
    "goeval.go.solve": {
        "Solution": "outcome ko move line certainty to_play stones against best_try walls region "
        "race nodes colour living also target shut_in explanation difficulty connect confidence "
        "goal points"
    },
    "goeval.go.tactics": {
        "Tactic": "success ko move line kind ladder_end ladder_breaker nodes finished certainty"
    },
    "goeval.records.proofs.check": {
        "TrustedNode": "claim line rule",
        "Verification": "holds fault certainty trusted to_play banned stones against inside "
        "outcome ko move walls region claims nodes",
    },
    "goeval.review.game": {
        "Correction": "move colour stones status certainty",
        "Review": "size moves komi players result lead moments summary groups corrections "
        "warnings _record",
        "Tally": "kind count points",
    },
    "goeval.review.moment": {
        "Moment": "move colour played kind stake stones against better line punishment certainty "
        "explanation points span basis"
    },
    "goeval.review.positions": {},
    "goeval.review.tracks": {
        "LastChance": "move better line basis certainty",
        "State": "move stones status certainty entropy effective_liberties",
        "Track": "colour point history story last_chance",
    },
    "goeval.teaching.checking": {
        "Check": "name to_play target findings",
        "Finding": "kind line certainty explanation",
    },
    "goeval.teaching.growing": {"Variation": "colour move right delays comment variations"},
    "goeval.teaching.trees": {"AnswerTree": "name board solution variations unread _record"},
    "goeval.teaching.what_if": {"WhatIf": "played before after changes"},
}


def stored(cls: type[Result]) -> type[Result]:
    """For a frozen dataclass that `goeval` gives by its name. Of private fields, a record stays."""

    def reduce(result: Any) -> tuple[Any, ...]:
        kept = (f.name for f in fields(result) if f.name[0] != "_" or f.name == "_record")
        return blank, (cls.__name__,), {name: getattr(result, name) for name in kept}

    cls.__reduce__, cls.__setstate__ = reduce, _fill  # type: ignore[assignment,attr-defined]
    return cls


def blank(name: str) -> object:
    """Pickles name this function, so it cannot move."""
    return object.__new__(getattr(goeval, name))


def _fill(result: Any, state: dict[str, Any] | list[Any]) -> None:
    """A field that the pickle lacks gets its default."""
    if isinstance(state, list):
        name = type(result).__name__
        order = next(classes[name] for classes in RELEASED.values() if name in classes)
        state = dict(zip(order.split(), state, strict=False))
    if state.get("certainty", "estimated") != "estimated":
        state = {"confidence": 1.0} | state
    for field in fields(result):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        value = state.get(field.name, None if default is MISSING else default)
        object.__setattr__(result, field.name, value)


class _Dropped:
    def __setstate__(self, state: object) -> None:
        pass


class _Gone(ModuleType):
    """A module of an earlier release."""

    def __getattr__(self, name: str) -> object:
        if self.__name__ not in RELEASED or not name[0].isupper():
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(goeval, name) if name in RELEASED[self.__name__] else _Dropped


class _Finder:
    """The last that the import system asks, so it gets only the modules that have gone."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_ours = any(f"{module}.".startswith(f"{name}.") for module in RELEASED)
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Gone(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


sys.meta_path.append(_Finder())
