version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x, half %y) {
    %t0 = fneg half %y
    %t1 = frem half %x, %t0
    ret half %t1
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = frem half %x, %y
    ret half %t0
  }
