"""The Sphinx extension that renders a spec, so that no rule is written twice."""

from __future__ import annotations

import gc
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata

from fpsem.errors import FpsemError

from .domain import SpecDomain
from .lexers import ConsoleLexer, FormulaLexer, IRLexer
from .pages import pages_of, write_pages
from .search import NAMES_FILE, add_scripts, names_script
from .sidebars import SharedSidebars
from .site import Site

_BEFORE_THE_THEME = 400
_COLLECT_EVERY = 200_000  # allocations


def _generate(app: Sphinx) -> None:
    # Hundreds of document trees stay alive, and each collection would walk them all.
    gc.set_threshold(_COLLECT_EVERY)
    try:
        site = Site(app.config.fpsem_spec or None, app.config.fpsem_repository)
        write_pages(Path(app.srcdir), pages_of(site))
    except FpsemError as error:
        raise ConfigError(str(error)) from None
    app.env.get_domain(SpecDomain.name).data["places"] = site.places
    script = Path(app.outdir, "_static", NAMES_FILE)
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(names_script(site), encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("fpsem_spec", "", "env", str, "A copy of the spec to render instead.")
    app.add_config_value("fpsem_repository", "", "env", str, "Where the spec's files are shown.")
    app.add_domain(SpecDomain)
    for language in ("llvm", "mlir"):
        app.add_lexer(language, IRLexer)
    app.add_lexer("console", ConsoleLexer)
    app.add_lexer("formula", FormulaLexer)
    app.connect("builder-inited", _generate)
    app.connect("html-page-context", SharedSidebars(), priority=_BEFORE_THE_THEME)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
