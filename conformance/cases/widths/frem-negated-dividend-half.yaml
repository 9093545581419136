version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define half @f(half %x, half %y) {
    %t0 = fneg half %x
    %t1 = frem half %t0, %y
    ret half %t1
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = frem half %x, %y
    ret half %t0
  }
