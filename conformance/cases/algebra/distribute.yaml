version: 1
says: Rounding and the sign of zero differ.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["9.0", "0.1", "1.0"]
    shows: the target gives 9.9; the source allows 9.900001
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fadd float %y, %z
    %r = fmul float %a, %x
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fmul float %y, %x
    %b = fmul float %z, %x
    %r = fadd float %a, %b
    ret float %r
  }
