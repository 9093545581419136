version: 1
says: >-
  x=y=1: src 2, tgt 0/0, which is poison.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = fadd fast float %x, %y
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %xx = fmul fast float %x, %x
    %yy = fmul fast float %y, %y
    %n = fsub fast float %xx, %yy
    %d = fsub fast float %x, %y
    %r = fdiv fast float %n, %d
    ret float %r
  }
