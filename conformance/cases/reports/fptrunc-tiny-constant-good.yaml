version: 1
says: The constant underflows to +0.0.
report: https://github.com/llvm/llvm-project/issues/55838
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f() {
    %out = fptrunc double 0x000000001C000001 to float
    ret float %out
  }
target: |
  define float @f() {
    ret float 0.0
  }
