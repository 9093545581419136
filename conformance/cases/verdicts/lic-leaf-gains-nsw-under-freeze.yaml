version: 1
says: >-
  n=2^31-1: src -15*2^31; the target freezes poison, so gives 15 times any integer. The same pair
  without the fold of 3*5 is reported invalid.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2147483647"]
source: |
  define float @f(i32 noundef %n) {
    %s = add i32 %n, 1
    %f = freeze i32 %s
    %l = sitofp i32 %f to float
    %a = fmul reassoc float %l, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(i32 noundef %n) {
    %s = add nsw i32 %n, 1
    %f = freeze i32 %s
    %l = sitofp i32 %f to float
    %r = fmul reassoc float %l, 15.0
    ret float %r
  }
