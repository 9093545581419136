version: 1
says: >-
  On trunk nsz flips only zero operands, and this call has none.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: valid}
witnesses:
  - args: []
source: |
  define float @f() {
    %r = call nsz float @g(float 1.0)
    ret float %r
  }
  declare noundef float @g(float) memory(none) nounwind willreturn
target: |
  define float @f() {
    %v = call float @g(float 1.0)
    %z = fcmp oeq float %v, 0.0
    %r = select i1 %z, float 0.0, float %v
    ret float %r
  }
  declare noundef float @g(float) memory(none) nounwind willreturn
