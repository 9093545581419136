version: 1
says: >-
  nsz makes the sign of a zero argument insignificant, on calls too.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f() {
    %r = call nsz float @g(float -0.0)
    ret float %r
  }
  declare float @g(float) memory(none) nounwind willreturn
target: |
  define float @f() {
    %r = call nsz float @g(float 0.0)
    ret float %r
  }
  declare float @g(float) memory(none) nounwind willreturn
