"""The reader and printer for LLVM's text form."""

from fpsem.readers.llvm.module import read

__all__ = ["read"]
