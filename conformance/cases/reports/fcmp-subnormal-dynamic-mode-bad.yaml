version: 1
says: >-
  In a dynamic mode the subnormal operand may be read as zero. Where inputs only may be flushed,
  true is always possible.
report: https://github.com/llvm/llvm-project/issues/114947
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: valid, opt-22: valid}
witnesses:
  - args: []
    shows: the target gives true; the source allows false; with subnormal inputs = preserve-sign
source: |
  define i1 @f() "denormal-fp-math"="dynamic,dynamic" {
    %pos = fcmp ogt float 0x3730000000000000, 0.0
    ret i1 %pos
  }
target: |
  define i1 @f() "denormal-fp-math"="dynamic,dynamic" {
    ret i1 true
  }
