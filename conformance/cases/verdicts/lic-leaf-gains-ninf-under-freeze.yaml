version: 1
says: >-
  x=1, y=0: src +inf; the target freezes poison, so gives 15 times anything.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "0.0"]
  - args: ["1.0", "-0.0"]
source: |
  define float @f(float noundef %x, float noundef %y) {
    %s = fdiv float %x, %y
    %l = freeze float %s
    %a = fmul reassoc float %l, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %s = fdiv ninf float %x, %y
    %l = freeze float %s
    %r = fmul reassoc float %l, 15.0
    ret float %r
  }
