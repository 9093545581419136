"""The data layouts that LLVM takes from a target triple, as far as they bear on types."""

from __future__ import annotations

import re

_OS = r"[^-]*-[^-]*-"  # the rest of the architecture, and the vendor
_ENVIRONMENT = _OS + r"[^-]*-"
_APPLE = _OS + r"(darwin|macos|ios|tvos|watchos|xros|driverkit|.*-macho)"
_WINDOWS = _OS + r"(windows|win32)"

_P32, _I64, _I128 = "p:32:32", "i64:64", "i64:64-i128:128"
_SMALL_AS_WORDS = "i8:8:32-i16:16:32"
_MIXED_POINTERS = "p270:32:32-p271:32:32-p272:64:64"
_X86 = f"{_P32}-{_MIXED_POINTERS}"
_X86_64 = f"{_MIXED_POINTERS}-{_I128}-f80:128"
_AARCH64 = f"{_MIXED_POINTERS}-{_I128}"
_ARM = f"{_P32}-a:0:32"
_GPU = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
_NVPTX = f"p6:32:32-{_I128}-i256:256-v16:16-v32:32"
_WASM = f"{_I128}-ni:1:10:20"
_SYSTEM_Z = "i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16"

# The first pattern that matches the start of the triple decides.
_LAYOUTS = (
    (f"(x86_64|amd64){_ENVIRONMENT}(gnu|musl)x32", f"{_P32}-{_X86_64}"),
    ("x86_64|amd64", _X86_64),
    (f"i[3-9]86{_WINDOWS}-(gnu|cygnus|itanium)", f"{_X86}-{_I128}-f80:32-a:0:32"),
    (f"i[3-9]86{_WINDOWS}", f"{_X86}-{_I128}-f80:128-a:0:32"),
    (f"i[3-9]86{_APPLE}", f"{_X86}-i128:128-f64:32:64-f80:128"),
    (f"i[3-9]86{_OS}elfiamcu", f"{_X86}-i64:32-f64:32-f128:32-a:0:32"),
    ("i[3-9]86", f"{_X86}-i128:128-f64:32:64-f80:32"),
    ("(arm64|aarch64)_32", f"{_P32}-{_AARCH64}"),
    (f"(arm64|aarch64)({_APPLE}|{_WINDOWS})", _AARCH64),
    (f"aarch64{_ENVIRONMENT}gnu_ilp32", f"{_P32}-{_AARCH64}-{_SMALL_AS_WORDS}"),
    ("arm64|aarch64", f"{_AARCH64}-{_SMALL_AS_WORDS}"),
    (f"(arm|thumb)v7k{_APPLE}", f"{_ARM}-{_I64}"),
    (
        f"(arm|thumb)((?!v[0-9]e?m){_APPLE}|{_OS}netbsd[^-]*$)",
        f"{_ARM}-f64:32:64-v64:32:64-v128:32:128",
    ),
    ("arm|thumb", f"{_ARM}-{_I64}-v128:64:128"),
    (f"(powerpc|ppc)64{_OS}aix", f"{_I128}-f64:32:64"),
    (f"(powerpc|ppc)(?!64){_OS}aix", f"{_P32}-{_I64}-f64:32:64"),
    ("riscv64|loongarch64|(powerpc|ppc)64|sparc(v9|64)|bpf", _I128),
    ("riscv32|loongarch32|powerpc|ppc", f"{_P32}-{_I64}"),
    ("sparc", f"{_P32}-{_I128}-f128:64"),
    (f"(s390x|systemz){_OS}zos", f"p1:32:32-{_SYSTEM_Z}"),
    ("s390x|systemz", _SYSTEM_Z),
    (f"mipsn32|mips(isa)?64{_ENVIRONMENT}(gnu|musl)abin32", f"{_P32}-{_I128}-{_SMALL_AS_WORDS}"),
    ("mips(isa)?64", f"{_I128}-{_SMALL_AS_WORDS}"),
    ("mips|xtensa", f"{_P32}-{_I64}-{_SMALL_AS_WORDS}"),
    (f"wasm32{_OS}emscripten", f"{_P32}-{_WASM}-f128:64"),
    (f"wasm64{_OS}emscripten", f"{_WASM}-f128:64"),
    ("wasm32", f"{_P32}-{_WASM}"),
    ("wasm64", _WASM),
    ("nvptx64", _NVPTX),
    ("nvptx", f"{_P32}-{_NVPTX}"),
    ("amdgcn", f"p2:32:32-p3:32:32-p5:32:32-p6:32:32-{_GPU}-A5-G1-ni:7:8:9"),
    ("r600", f"{_P32}-{_GPU}-A5-G1"),
    ("spirv32", f"{_P32}-{_GPU}-G1"),
    ("spir", f"{_GPU}-G1"),
    ("hexagon", f"{_P32}-{_I64}-a:0"),
    ("avr", "P1-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"),
    ("msp430", "p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"),
    ("m68k", "p:32:16:32-i32:16:32-a:0:16"),
    ("lanai", f"{_P32}-{_I64}-a:0:32"),
    ("xcore", f"{_P32}-i1:8:32-{_SMALL_AS_WORDS}-i64:32-f64:32-a:0:32"),
)


def layout_of(triple: str) -> str:
    """Empty, and so the default layout, for a target that is not listed."""
    candidates = _LAYOUTS if triple else ()
    return next((layout for pattern, layout in candidates if re.match(pattern, triple)), "")
