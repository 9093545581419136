"""Build with `sphinx-build -W docs docs/_build/html`.

To render an edited copy of the spec, set FPSEM_SPEC=FOLDER or pass `-D fpsem_spec=FOLDER`.
"""

import os
import sys
from pathlib import Path

import fpsem

sys.path.insert(0, str(Path(__file__).parent))

project = "fpsem"
release = fpsem.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "_extension"]
exclude_patterns = ["_build", "examples"]
fpsem_spec = os.environ.get("FPSEM_SPEC", "")
# With the address of the repository, each page links to the file that it comes from.
fpsem_repository = os.environ.get("FPSEM_REPOSITORY", "")

myst_enable_extensions = ["attrs_block", "attrs_inline", "fieldlist"]
myst_heading_anchors = 3
# It would turn the two dashes of an option into one, and it is slow.
smartquotes = False
highlight_language = "text"

autodoc_member_order = "bysource"
default_role = "code"
napoleon_use_ivar = True
python_maximum_signature_line_length = 80

html_theme = "furo"
html_title = f"fpsem {release}"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
