"""The `spec` domain: roles such as {spec:op}`llvm.fdiv`, and anchors that keep a name's spelling.

Its objects also go into the search index and objects.inv, so other Sphinx sites can cite a rule.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import Any, ClassVar

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from .site import FOLDERS, SHARED_PAGES

_KINDS = ("rule", *FOLDERS, *SHARED_PAGES)


class Anchored(SphinxDirective):
    """A box whose anchor is its argument, dots and all. The text that follows is its content."""

    required_arguments = 1
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, *shown = self.arguments
        link = nodes.reference("", "", nodes.Text(shown[0] if shown else name), refid=name)
        box = nodes.container(ids=[name], classes=["entry"])
        box += nodes.paragraph("", "", link, classes=["entry-name"])
        box += self.parse_content_to_nodes()
        return [box]


class SpecDomain(Domain):
    name = "spec"
    label = "spec"
    object_types: ClassVar = {kind: ObjType(kind, kind) for kind in _KINDS}
    roles: ClassVar = {
        kind: XRefRole(innernodeclass=nodes.inline, warn_dangling=True) for kind in _KINDS
    }
    directives: ClassVar = {"entry": Anchored}
    initial_data: ClassVar = {"places": {}}

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        place = self.data["places"].get((typ, target))
        if place is None:
            return None
        return make_refnode(builder, fromdocname, place.page, place.anchor, contnode)

    def resolve_any_xref(self, *arguments: Any) -> list[tuple[str, nodes.reference]]:
        """A name may be of several kinds, so a plain Markdown link never means one."""
        return []

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for (kind, name), place in self.data["places"].items():
            yield name, name, kind, place.page, place.anchor, 1 if place.anchor else 0

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        """The places come from the spec, and reading a page adds none."""
