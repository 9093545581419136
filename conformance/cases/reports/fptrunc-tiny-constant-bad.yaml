version: 1
says: A subnormal double is far below half of the least float, so it cannot round up to it.
report: https://github.com/llvm/llvm-project/issues/55838
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 1e-45; the source allows 0.0
source: |
  define float @f() {
    %out = fptrunc double 0x000000001C000001 to float
    ret float %out
  }
target: |
  define float @f() {
    ret float 0x36A0000000000000
  }
