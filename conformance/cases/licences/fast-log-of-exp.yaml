version: 1
says: The opt-in form of the TOSA fold.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x) {
    %e = call fast float @llvm.exp.f32(float %x)
    %r = call fast float @llvm.log.f32(float %e)
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float %x
  }
