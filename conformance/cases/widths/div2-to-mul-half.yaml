version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x) {
    %t0 = fdiv half %x, 0xH4000
    ret half %t0
  }
target: |
  define half @f(half %x) {
    %t0 = fmul half %x, 0xH3800
    ret half %t0
  }
