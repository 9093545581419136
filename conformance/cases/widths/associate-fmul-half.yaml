version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["3.0", "0.00343", "5.0"]
    shows: the target gives 0.05145; the source allows 0.05142
source: |
  define half @f(half %x, half %y, half %z) {
    %t0 = fmul half %x, %y
    %t1 = fmul half %t0, %z
    ret half %t1
  }
target: |
  define half @f(half %x, half %y, half %z) {
    %t0 = fmul half %y, %z
    %t1 = fmul half %x, %t0
    ret half %t1
  }
