version: 1
says: contract allows fusing.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fmul contract float %x, %y
    %r = fadd contract float %a, %z
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call contract float @llvm.fma.f32(float %x, float %y, float %z)
    ret float %r
  }
