"""Finds a user's evaluator or estimator by its name, and the packages of goeval's extras."""

import os
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Any

from goeval.errors import GoevalError


def load_extra(module: str, extra: str, need: str) -> Any:
    """`need` reads as "Parquet needs PyArrow"."""
    try:
        return import_module(module)
    except ImportError:
        raise GoevalError(f'{need}: install goeval with its "{extra}" extra') from None


def load_plugin(kind: str, name: str, built_in: Collection[str] = ()) -> Any:
    """`name` is `module:name`, or an entry point of the group `goeval.{kind}s`."""
    from importlib.metadata import EntryPoint, entry_points  # it is slow to import

    plugins = entry_points(group=f"goeval.{kind}s")
    if name in plugins.names:
        plugin = plugins[name]
    elif ":" in name and EntryPoint.pattern.match(name):
        plugin = EntryPoint(name, name, "")
        if os.getcwd() not in sys.path:  # a console script does not look there
            sys.path.append(os.getcwd())
    else:
        known = ", ".join([*sorted({*built_in, *plugins.names}), "module:name"])
        raise GoevalError(f"there is no {kind} named {name!r:.40}: choose from {known}")
    try:
        return plugin.load()
    except Exception as error:
        raise GoevalError(f"the {kind} plugin {name!r} failed to load: {error!r}") from error
