"""All the code in a review is read, or else the user is told."""

import pytest

from fpsem.errors import InputError
from fpsem.spec.documents import load_data
from fpsem.syntax import read_text
from tests.cli.commands import fpsem, function, right, write, wrong

FIRST = f"```llvm\n{function('f')}```\nand\n\n"
SECOND = function("g")


def indented(text, margin):
    return "".join(margin + line for line in text.splitlines(True))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "block",
    [
        f"```text\n; a comment\n{SECOND}```",
        f'```llvm title="a.ll"\n{SECOND}```',
        f"```{{code-block}} llvm\n{SECOND}```",
        f"~~~~ c++\n{SECOND}~~~~",
        f"````\n; ```\n{SECOND}````",
        f"<details>\n```\n{SECOND}```\n</details>",
        f"- ```llvm\n{indented(SECOND, '  ')}  ```",
        f"1. This:\n   ```llvm\n{SECOND}   ```",
        indented(f"```\n{SECOND}```", " " * 8),
        f"```\n{SECOND}",
    ],
)
def test_every_kind_of_block_is_read(block):
    text = FIRST + block
    functions = read_text(text, "review.md").functions
    assert list(functions) == ["f", "g"]
    assert "@g(" in text.split("\n")[functions["g"].location.line - 1]


def test_a_wrong_pair_in_a_text_fence_fails_the_run(tmp_path):
    text = f"```llvm\n{right()}```\nand\n```text\n{wrong('2')}```\n"
    assert fpsem("check", write(tmp_path, text, "review.md")).status == 1


def test_attributes_in_a_block_of_their_own(tmp_path):
    source = function("src", "fadd float 0x36A0000000000000, 0.0")
    target = "define float @tgt(float %x) {\n  ret float 0.0\n}\n"
    pair = (source + target).replace(") {", ") #0 {")
    attributes = 'attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }'
    text = f"```llvm\n{pair}```\nwith\n```llvm\n{attributes}\n```\n"
    assert fpsem("check", write(tmp_path, text, "review.md")).status == 0


def test_an_mlir_alias_in_a_block_of_its_own():
    text = "```\n!t = f32\n```\n```\nfunc.func @f(%x: !t) -> !t {\n  return %x : !t\n}\n```"
    assert not read_text(text, "review.md").functions["f"].unsupported


@pytest.mark.parametrize(
    "rest", [f"```console\n$ opt -S a.ll\n{SECOND}```", "attributes #0 = { strictfp }"]
)
def test_code_that_is_left_out_is_named(rest):
    with pytest.warns(UserWarning, match=r"review\.md:8: this \w+ is not read"):
        assert list(read_text(FIRST + rest, "review.md").functions) == ["f"]


def test_a_block_too_deep_to_find_is_an_error():
    with pytest.raises(InputError, match="nested more than 64"):
        read_text(FIRST + indented(f"```\n{SECOND}```", "> " * 100), "review.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_yaml_is_decoded_as_programs_are_and_may_quote_a_fence(tmp_path, encoding):
    path = write(tmp_path, "says: |\n  ```\n  café\n  ```\n".encode(encoding), "case.yaml")
    assert load_data(path) == {"says": "```\ncafé\n```\n"}


def test_the_aliases_of_a_case_have_a_limit(tmp_path):
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    with pytest.raises(InputError, match="aliases"):
        load_data(write(tmp_path, "\n".join(["a0: &a0 x", *lines]), "case.yaml"))
