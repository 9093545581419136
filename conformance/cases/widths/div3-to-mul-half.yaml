version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["5.0"]
    shows: the target gives 1.666; the source allows 1.667
source: |
  define half @f(half %x) {
    %t0 = fdiv half %x, 0xH4200
    ret half %t0
  }
target: |
  define half @f(half %x) {
    %t0 = fmul half %x, 0xH3555
    ret half %t0
  }
