version: 1
says: >-
  To drop a promise is always right.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  declare float @g(float)

  define float @f(float noundef %x) {
    %r = call float @g(float %x) memory(none) willreturn nounwind
    ret float %r
  }
target: |
  declare float @g(float)

  define float @f(float noundef %x) {
    %r = call float @g(float %x)
    ret float %r
  }
