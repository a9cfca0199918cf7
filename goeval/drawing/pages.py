"""HTML pages from a package's `assets/`, in which all text from a user's file is escaped."""

from importlib import resources


def render_page(package: str, template: str, /, **values: object) -> str:
    import jinja2  # kept out of start-up

    folder = resources.files(package) / "assets"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(template).render(**values)
