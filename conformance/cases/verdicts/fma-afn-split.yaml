version: 1
says: >-
  LangRef, llvm.fma: with afn the result may be approximated less accurately.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %r = call afn float @llvm.fma.f32(float %x, float %y, float %z)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %m = fmul afn float %x, %y
    %r = fadd afn float %m, %z
    ret float %r
  }
