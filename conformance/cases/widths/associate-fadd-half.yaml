version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["65500.0", "7.0", "10.0"]
    shows: the target gives inf; the source allows 65500.0
source: |
  define half @f(half %x, half %y, half %z) {
    %t0 = fadd half %x, %y
    %t1 = fadd half %t0, %z
    ret half %t1
  }
target: |
  define half @f(half %x, half %y, half %z) {
    %t0 = fadd half %y, %z
    %t1 = fadd half %x, %t0
    ret half %t1
  }
