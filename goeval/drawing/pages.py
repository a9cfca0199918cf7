"""HTML pages from the packages' `assets/`, in which all text from a user's file is escaped.

An asset is named by its package, as in "drawing/board.js". A page holds its styles and scripts,
so that it is one file, and nothing has to be built.
"""

import re
from base64 import b64encode
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from goeval.drawing import heat
from goeval.drawing.grid import COLUMN_LETTERS, star_points
from goeval.drawing.svg import SYMBOLS

if TYPE_CHECKING:
    import jinja2

_IMPORT = re.compile(r'^(?:import .*|}) from "(.+)";$', re.M)


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(**values)


def render_part(template: str, macro: str, *arguments: object) -> str:
    return str(getattr(_environment().get_template(template).module, macro)(*arguments))


def grid_data(columns: int, rows: int) -> dict[str, Any]:
    """What grid.js needs to know of a board."""
    stars = sorted(star_points(columns, rows))
    return {"letters": COLUMN_LETTERS[:columns], "rows": rows, "stars": stars}


@cache
def _environment() -> "jinja2.Environment":
    import jinja2  # kept out of start-up

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(import_map=_import_map, symbols=SYMBOLS, heat_labels=heat.LABELS)
    return environment


def _asset(name: str) -> str:
    package, file = name.split("/")
    return (resources.files(f"goeval.{package}") / "assets" / file).read_text("utf-8")


def _import_map(main: str) -> dict[str, dict[str, str]]:
    """A module and all that it imports, each as a data URL."""
    found, waiting = {}, [main]
    while waiting:
        if (name := waiting.pop()) not in found:
            source = _asset(name)
            found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
            waiting += _IMPORT.findall(source)
    return {"imports": found}
