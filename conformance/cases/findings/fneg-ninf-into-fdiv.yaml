version: 1
says: >-
  The negation promised a finite quotient, which says nothing about the divisor.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "inf"]
source: |
  define half @f(half %x, half %y) {
    %q = fdiv half %x, %y
    %r = fneg ninf half %q
    ret half %r
  }
target: |
  define half @f(half %x, half %y) {
    %1 = fneg ninf half %x
    %r = fdiv ninf half %1, %y
    ret half %r
  }
