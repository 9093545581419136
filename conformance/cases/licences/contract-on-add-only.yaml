version: 1
says: The multiplication lacks the flag.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: licensed}
witnesses:
  - args: ["-0.5", "1e-45", "0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fmul float %x, %y
    %r = fadd contract float %a, %z
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call float @llvm.fma.f32(float %x, float %y, float %z)
    ret float %r
  }
