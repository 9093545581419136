"""The data layouts that LLVM takes from a target triple."""

from __future__ import annotations


def layout_of(triple: str) -> str:
    return ""
