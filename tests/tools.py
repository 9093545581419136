"""Finds the outside programs that some tests need."""

import os
import shutil

import pytest

RELEASE = 22
REQUIRED_IN_CI = {"opt", "lli", "llc", "clang", "llvm-as", "llvm-dis", "mlir-opt"}
REQUIRED_IN_CI |= {"lit", "FileCheck", "not", "mlir-runner"}


def require(name):
    """The program's path. Without it the test skips, but CI must have LLVM and Chromium."""
    is_llvm = name in REQUIRED_IN_CI
    path = shutil.which(f"{name}-{RELEASE}" if is_llvm else name)
    if path:
        return path
    if (is_llvm or name == "chromium") and os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")
