"""A few pages of the site, and its search, in a browser."""

import shutil
import subprocess
import sys

from tests.docs.blocks import DOCS
from tests.docs.browser import measure
from tests.tools import require

OPS = ["llvm.fdiv", "llvm.experimental.constrained.fdiv", "llvm.pow", "llvm.minnum"]
PAGES = [f"spec/ops/{name}" for name in OPS]
LAYOUTS = [(page, width) for page in PAGES for width in (390, 1400)]
FIRST_HITS = {
    "fdiv": "spec/ops/llvm.fdiv.html",
    "llvm.fdiv": "spec/ops/llvm.fdiv.html",
    "sqrtf": "spec/ops/llvm.sqrt.html",
    "sqrt": "spec/ops/llvm.sqrt.html",
    "llvm.minnum.f32": "spec/ops/llvm.minnum.html",
    "@llvm.minnum.v4f64(": "spec/ops/llvm.minnum.html",
    "llvm.intr.minnum": "spec/ops/llvm.minnum.html",
    "llvm.trunc.f32": "spec/ops/llvm.intr.trunc.html",
    "minnum.snan-either": "spec/ops/llvm.minnum.html#minnum.snan-either",
    "minnum-zeros": "spec/policies/minnum-zeros.html",
    "nsz": "spec/flags/nsz.html",
    "walrus": "index.html",
}
ONLY_THESE = f"""
import _extension

every_page = _extension.pages_of
_extension.pages_of = lambda site: {{name: every_page(site)[name] for name in {PAGES}}}
suppress_warnings = ["myst.xref_missing"]
"""


def test_layout_and_search(tmp_path):
    """One test, since pytest-xdist would build the site anew for each."""
    chromium, source = require("chromium"), tmp_path / "docs"
    for name in ("_extension", "_static"):
        shutil.copytree(DOCS / name, source / name)
    (source / "conf.py").write_text((DOCS / "conf.py").read_text() + ONLY_THESE)
    (source / "index.md").write_text("# Index\n\nA walrus.\n")
    command = [sys.executable, "-m", "sphinx", "-qW", source, tmp_path / "html"]
    subprocess.run(command, check=True, timeout=600)

    found = measure(chromium, tmp_path / "html", LAYOUTS, list(FIRST_HITS))

    assert found.keys() == {"layouts", "searches"}, found
    for page, layout in found["layouts"].items():
        assert (layout["overflow"], layout["ends_shown"], layout["labels_shown"]) == (0, 1, 1), page
    assert found["layouts"]["spec/ops/llvm.minnum 390"]["scrolled"]
    assert {query: hits[0]["address"] for query, hits in found["searches"].items()} == FIRST_HITS
    for query, hits in found["searches"].items():
        pages = [hit["address"].partition("#")[0] for hit in hits]
        assert len(set(pages)) == len(pages), query
    assert found["searches"]["llvm.minnum.f32"][0]["context"].startswith("The lesser operand")
