version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x, half %y) {
    %t0 = fneg half %x
    %t1 = fneg half %y
    %t2 = fdiv half %t0, %t1
    ret half %t2
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = fdiv half %x, %y
    ret half %t0
  }
