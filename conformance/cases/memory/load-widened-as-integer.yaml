version: 1
says: >-
  Poison in the second float spreads to the whole integer.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1, poison]"]
source: |
  target datalayout = "e"
  define float @f(ptr dereferenceable(8) %p) {
    %v = load float, ptr %p, align 4
    ret float %v
  }
target: |
  target datalayout = "e"
  define float @f(ptr dereferenceable(8) %p) {
    %w = load i64, ptr %p, align 4
    %t = trunc i64 %w to i32
    %v = bitcast i32 %t to float
    ret float %v
  }
