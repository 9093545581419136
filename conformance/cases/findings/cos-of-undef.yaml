version: 1
says: >-
  No float has a cosine of zero.
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  define half @f() {
    %r = call half @llvm.cos.f16(half undef)
    ret half %r
  }
target: |
  define half @f() {
    ret half 0xH0000
  }
