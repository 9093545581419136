"""An invoke is a call only if nothing can unwind to it."""

import itertools
import random

import pytest

from fpsem import check
from fpsem.syntax import read_text
from fpsem.tools import run_tool
from tests.tools import require

CALLER = """
declare i32 @personality(...)
define float @src(float noundef %x) personality ptr @personality {
  %r = invoke float @g(float %x) to label %done unwind label %pad
pad:
  %p = phi float [ 1.0, %0 ]
  %e = landingpad { ptr, i32 } cleanup catch ptr null
  %again = fcmp olt float %p, %x
  br i1 %again, label %out, label %done
out:
  resume { ptr, i32 } %e
done:
  %s = phi float [ %r, %0 ], [ %p, %pad ]
  ret float %s
}
define float @tgt(float noundef %x) {
  %r = call float @g(float %x)
  ret float %r
}
"""
THROUGH = "define float @g(float %x) {\n %r = call float @h(float %x)\n ret float %r\n}\n"
PLAIN = "define float @g(float %x) {\n %r = fneg float %x\n ret float %r\n}"


@pytest.mark.parametrize(
    ("callee", "verdict"),
    [
        ("declare float @g(float) nounwind", "valid"),
        (PLAIN, "valid"),
        (THROUGH + "declare float @h(float) nounwind", "valid"),
        (THROUGH.replace("@h", "@llvm.fabs.f32"), "valid"),
        ("declare float @g(float)", "unsupported"),
        (THROUGH + "declare float @h(float)", "unsupported"),
        (PLAIN.replace("define", "define weak"), "unsupported"),
        (PLAIN.replace(" ret float %r", " resume float %r"), "unsupported"),
    ],
)
def test_only_where_nothing_unwinds(callee, verdict):
    (result,) = check(CALLER + callee)
    assert result.verdict == verdict
    assert verdict == "valid" or "exceptions are not modelled" in result.message


def test_the_call_is_still_made():
    (result,) = check(CALLER.replace("call float @g(float %x)", "fadd float %x, 0.0") + PLAIN)
    assert result.verdict == "invalid"


def call_graph(generator, size=6):
    """Each function calls or invokes some of those before it."""
    text = "declare i32 @p(...)\ndeclare void @f0()\ndeclare void @f1() nounwind\n"
    for number in range(2, size):
        body, labels = "", itertools.count()
        for callee in generator.choices(range(number), k=generator.randrange(3)):
            call, label = (
                f"void @f{callee}()" + generator.choice(["", "", " nounwind"]),
                next(labels),
            )
            invoke = f"invoke {call} to label %b{label} unwind label %pad\nb{label}:\n"
            body += generator.choice([invoke, f"call {call}\n"])
        pad = "pad:\n%e = landingpad i8 cleanup\nresume i8 %e\n" * ("invoke" in body)
        linkage = generator.choice(["", "", "", "weak"])
        text += (
            f"define {linkage} void @f{number}() personality ptr @p {{\n{body}ret void\n{pad}}}\n"
        )
    return text


def test_opt_removes_every_invoke_that_is_read_as_a_call():
    generator, read = random.Random(1), 0
    text = "".join(
        call_graph(generator).replace("@f", f"@m{n}f").replace("@p", f"@p{n}") for n in range(100)
    )
    passes = "-passes=cgscc(function(simplifycfg),function-attrs)"
    after = run_tool([require("opt"), "-S", passes], text)
    functions = read_text(text, "a.ll").functions
    for old, new in zip(text.split("define ")[1:], after.split("define ")[1:], strict=True):
        if not functions[old.partition("@")[2].partition("(")[0]].unsupported:
            read += "invoke" in old
            assert "invoke" not in new, old
    assert read > 30
