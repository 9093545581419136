version: 1
says: Rounding and overflow differ.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-23.999998"]
    shows: the target gives 6.357829e-07; the source allows 4.7683716e-07
source: |
  define float @f(float noundef %x) {
    %a = fdiv float %x, 3.0
    %r = fadd float %a, 8.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %a = fadd float %x, 24.0
    %r = fdiv float %a, 3.0
    ret float %r
  }
