version: 1
says: >-
  The quotient has the divisor's sign, but it can underflow to -0, which is not less than zero.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1e30"]
source: |
  define i1 @f(float %x) {
    %q = fdiv ninf float 0x3BC79CA100000000, %x
    %r = fcmp ninf olt float %q, 0.0
    ret i1 %r
  }
target: |
  define i1 @f(float %x) {
    %r = fcmp ninf olt float %x, 0.0
    ret i1 %r
  }
