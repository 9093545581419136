"""The generated pages. CI builds the whole site; these tests render only what they look at."""

import re
import shutil
import subprocess
import sys

import pytest
from pygments.token import Keyword, Name

from docs._extension import markdown, ops, pages, parts, sources, special_values
from docs._extension.lexers import IRLexer
from docs._extension.site import Site
from fpsem.cli import COMMANDS
from fpsem.resources import data_folder
from fpsem.spec.documents import read_documents
from fpsem.spec.families import expand_families
from tests.docs.blocks import DOCS

SITE = Site()


def page(name, site=SITE):
    return markdown.joined(pages.pages_of(site)[name])


def cells(text):
    """A table of special values, by the labels of its row and its column."""
    head, *rows = (re.findall("<t[hd]>(.*?)</t", row) for row in re.findall("<tr>.*?</tr>", text))
    return {(row[0], head[at]): row[at] for row in rows for at in range(1, len(row))}


def written_rule_ids():
    """From the YAML itself, so that a kind of rule that the site does not know still counts."""
    for path in data_folder("spec").rglob("*.yaml"):
        for document in expand_families(read_documents(path.read_text(encoding="utf-8"), "")):
            items = (item for part in document.values() if isinstance(part, list) for item in part)
            yield from (item["id"] for item in items if isinstance(item, dict) and "id" in item)


def test_every_rule_has_its_anchor(monkeypatch):
    monkeypatch.setattr(special_values.SpecialValues, "blocks", lambda self, op: [])
    monkeypatch.setattr(ops, "lowerings_of", lambda site, name: [])
    wanted = {}
    for name in written_rule_ids():
        wanted.setdefault(SITE.places["rule", name].page, set()).add(name)
    assert "fdiv.quotient" in wanted["spec/ops/llvm.fdiv"]
    generated = pages.pages_of(SITE)
    for name, ids in wanted.items():
        assert ids <= set(re.findall(r"\{spec:entry\} (\S+)", markdown.joined(generated[name])))


def test_every_name_has_a_page():
    assert {place.page for place in SITE.places.values()} <= pages.pages_of(SITE).keys()


def test_special_values_of_two_operands():
    text = page("spec/ops/llvm.fdiv")
    table = cells(text)
    assert table["1.0", "-0.0"] == "-inf"
    assert table["-0.0", "inf"] == "-0.0"
    assert table["0.0", "0.0"] == "NaN<sup>1</sup>"
    assert "\n1. NaN, either sign, payload 0\n" in text
    assert cells(page("spec/ops/llvm.minnum"))["snan", "1.0"].startswith("1.0 or NaN<sup>")


def test_special_values_of_one_operand():
    table = cells(page("spec/ops/llvm.log"))
    assert [table[value, "Result"] for value in ("-0.0", "1.0", "poison")] == [
        "-inf",
        "0.0",
        "poison",
    ]


def test_a_flag_shows_only_the_rules_that_reach_the_op():
    assert "`nsz.carried`" in page("spec/ops/llvm.select")
    assert "`nsz.operand`" not in page("spec/ops/llvm.select")
    assert "`nsz.carried`" not in page("spec/ops/llvm.sqrt")
    assert "`nnan.undef`" not in page("spec/ops/llvm.sqrt")


def test_an_op_states_the_policies_that_it_consults():
    text = page("spec/ops/llvm.minnum")
    assert "`ordered`: The negative zero is the lesser. So in {spec:profile}`llvm-22`" in text
    stands = next(line for line in text.splitlines() if line.startswith("- `either-operand`"))
    assert "`llvm-22`" not in stands
    assert "policy {spec:policy}`libm` decides" in page("spec/ops/llvm.sin")  # by a definition
    assert "`minnum-zeros` decides" in page("spec/ops/llvm.vector.reduce.fmin")  # by another op
    assert "`minnum-zeros`" not in page("spec/ops/llvm.fdiv")


def test_an_op_says_what_it_may_be_lowered_to():
    text = page("spec/ops/arith.minimumf")
    allowed = next(line for line in text.splitlines() if "**may be lowered to**" in line)
    assert "`llvm.minimum`" in allowed
    assert "`llvm.minnum`" not in allowed
    assert "\n| {spec:op}`llvm.minnum` | " in text


def test_only_an_op_that_keeps_anothers_rules_is_said_to():
    heirs = [op for op in SITE.spec.ops.values() if op.like]
    for op in heirs:
        ours, theirs = ([rule.id for rule in it.rules] for it in (op, SITE.spec.ops[op.like]))
        if "Rules of" in dict(ops._properties(SITE, op)):
            assert ours == theirs, op.name
    assert "Rules of" in dict(ops._properties(SITE, SITE.spec.ops["arith.addf"]))


@pytest.mark.parametrize(
    ("citation", "ending"),
    [
        ("LangRef 22, 'llvm.minnum.*' Intrinsic", "22.1.0/docs/LangRef.html#llvm-minnum-intrinsic"),
        ("LangRef 6, Undefined Values", "6.0.0/docs/LangRef.html#undefined-values"),
        ("MLIR 22, ArithOps.td, arith.addf", "ArithOps/#arithaddf-arithaddfop"),
        ("TOSA 1.0.2, REDUCE_SUM", "tosa_spec_1_0_2.html#_reduce_sum"),
        ("llvm-project pull requests 112852 and 172012", "/pull/172012"),
    ],
)
def test_a_source_is_a_link(citation, ending):
    assert sources.cited(f"a book; {citation}").startswith("a book; ")
    assert sources.cited(f"a book; {citation}").endswith(f"{ending})")


def test_a_file_is_a_link_only_if_the_repository_is_named():
    op = SITE.spec.ops["llvm.fdiv"]
    assert dict(parts.origin(SITE, op))["File"] == "`spec/ops/llvm/arithmetic.yaml`"
    linked = dict(parts.origin(Site(repository="https://example.org/fpsem/"), op))["File"]
    assert "(https://example.org/fpsem/blob/HEAD/spec/ops/llvm/arithmetic.yaml#L" in linked


def test_the_command_reference_has_each_command_and_no_hidden_option():
    text = page("commands")
    assert all(f"## fpsem {name}\n" in text for name in COMMANDS)
    assert "`--unroll N`" in text
    assert "--src-unroll" not in text


def test_a_long_formula_breaks_only_between_its_own_cases():
    inner = f"f({'x' * 40} if a else b)"
    lines = parts.formula(f"{inner} if c else {inner}").splitlines()
    assert lines[1:-1] == [f"{inner} if c", f"  else {inner}"]


def test_prose_is_not_markup():
    assert markdown.prose("'llvm.sqrt.*' and `a * b`") == r"'llvm.sqrt.\*' and `a * b`"


@pytest.mark.parametrize(
    "text", ["%r = fadd nsz <2 x float> %x, %x", "%r = arith.addf %x, %x fastmath<nsz> : f32"]
)
def test_ir_is_highlighted(text):
    kinds = {word: kind for kind, word in IRLexer().get_tokens(text)}
    assert (kinds["%x"], kinds["nsz"]) == (Name.Variable, Name.Decorator)
    assert kinds.get("float", kinds.get("f32")) == Keyword.Type


def test_stale_pages_go_and_unchanged_ones_stay(tmp_path):
    pages.write_pages(tmp_path, {"spec/kept": ["a"], "spec/gone": ["b"]})
    written = (tmp_path / "spec/kept.md").stat().st_mtime_ns
    pages.write_pages(tmp_path, {"spec/kept": ["a"]})
    assert [path.stat().st_mtime_ns for path in (tmp_path / "spec").iterdir()] == [written]


_ONLY_ONE_OP = """
import _extension

every_page = _extension.pages_of
_extension.pages_of = lambda site: {name: every_page(site)[name] for name in ["spec/ops/llvm.fdiv"]}
suppress_warnings = ["myst.xref_missing"]
"""


def test_sphinx_renders_a_copy_of_the_spec(tmp_path):
    source, copy = tmp_path / "docs", tmp_path / "mine"
    for name in ("_extension", "_static"):
        shutil.copytree(DOCS / name, source / name)
    (source / "conf.py").write_text((DOCS / "conf.py").read_text() + _ONLY_ONE_OP)
    (source / "index.md").write_text("# Index\n\n{spec:rule}`fdiv.quotient`\n")
    shutil.copytree(data_folder("spec"), copy)
    rules = copy / "ops/llvm/arithmetic.yaml"
    old = rules.read_text(encoding="utf-8")
    rules.write_text(old.replace('"divide(a, b, ', '"divide(b, a, '), encoding="utf-8")

    command = [sys.executable, "-m", "sphinx", "-qW", f"-Dfpsem_spec={copy}", source, "html"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=600)

    html = (tmp_path / "html/spec/ops/llvm.fdiv.html").read_text(encoding="utf-8")
    assert 'id="fdiv.quotient"' in html
    assert cells(html)["1.0", "-0.0"] == "-0.0"
    index = (tmp_path / "html/index.html").read_text(encoding="utf-8")
    assert 'href="spec/ops/llvm.fdiv.html#fdiv.quotient"' in index
