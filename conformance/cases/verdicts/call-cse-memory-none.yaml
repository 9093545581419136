version: 1
says: >-
  EarlyCSE and GVN do this: if the first call returned, so does the second, with the same value.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  declare float @g(float) memory(none) nounwind

  define float @f(float noundef %x) {
    %a = call float @g(float %x)
    %b = call float @g(float %x)
    %r = fadd float %a, %b
    ret float %r
  }
target: |
  declare float @g(float) memory(none) nounwind

  define float @f(float noundef %x) {
    %a = call float @g(float %x)
    %r = fadd float %a, %a
    ret float %r
  }
