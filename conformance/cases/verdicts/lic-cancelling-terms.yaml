version: 1
says: >-
  The target brings in a term only to cancel it. x=1, y=1024: src 1025, tgt 1024.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "100.0"]
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = fadd fast float %x, %y
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %square = fmul fast float %y, %y
    %huge = fmul fast float %square, %square
    %up = fadd fast float %x, %huge
    %down = fsub fast float %up, %huge
    %r = fadd fast float %down, %y
    ret float %r
  }
