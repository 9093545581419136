"""Renders the sidebar once for all the pages of a folder that it does not list."""

from __future__ import annotations

from typing import Any

from sphinx.application import Sphinx


class SharedSidebars:
    def __init__(self) -> None:
        self._rendered: dict[str, str] = {}

    def __call__(
        self, app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
    ) -> None:
        if "orphan" not in app.env.metadata.get(page, ()):
            return
        render, folder = context["toctree"], page.rpartition("/")[0]

        def toctree(**options: Any) -> str:
            key = f"{folder} {options}"
            if key not in self._rendered:
                self._rendered[key] = render(**options)
            return self._rendered[key]

        context["toctree"] = toctree
