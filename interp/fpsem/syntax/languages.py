"""Tells a program's language by how its lines begin."""

from __future__ import annotations

import re

LANGUAGES = ("llvm", "mlir", "tvm")
EXTENSIONS = {".ll": "llvm", ".bc": "llvm", ".mlir": "mlir", ".py": "tvm"}
SIGNS = {
    "tvm": r"(?:@[\w.]*(?:prim_func|ir_module|R\.function)"
    r"|(?:from|import) tvm|def \w+\(|class \w+:)",
    "llvm": r"(?:define|declare)\s[^@\n]{0,400}@|target (?:triple|datalayout) ?=|; ModuleID",
    "mlir": r'"?(?:\w+\.func|builtin\.module)\b'
    r"|(?:module|func)(?: attributes)? ?[{@]",
}
# What else stands at the top of a module, and may bear on its functions.
PARTS = {
    "tvm": r"(?:from [\w.]+ )?import [\w.]+(?: as \w+)?$",
    "llvm": r"attributes #[0-9]+ ?=|[!@$]\S{1,400} = |%\S{1,400} = type\b",
    "mlir": r"[#!][\w.$]+ = |(?:memref|llvm\.mlir)\.global\b|\{-#",
}


def language_of(text: str) -> str | None:
    signs = "|".join(f"(?P<{language}>{sign})" for language, sign in SIGNS.items())
    match = re.search(rf"^[ \t]*(?:{signs})", text, re.MULTILINE)
    return match.lastgroup if match else None
