version: 1
says: >-
  C's fdim gives +0.0 unless the first operand is the greater.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
source: |
  declare double @fdim(double, double) memory(none)
  define double @f() {
    %r = call double @fdim(double 0x7FF0000000000000, double 0x7FF0000000000000)
    ret double %r
  }
target: |
  define double @f() {
    ret double 0x7FF8000000000000
  }
