version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x) {
    %t0 = fdiv nnan double %x, %x
    ret double %t0
  }
target: |
  define double @f(double %x) {
    ret double 0x3FF0000000000000
  }
