version: 1
says: >-
  InstCombine does this: the call site says that @h returns its argument.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  declare float @h(float)

  define float @f(float noundef %x) {
    %r = call float @h(float returned %x)
    ret float %r
  }
target: |
  declare float @h(float)

  define float @f(float noundef %x) {
    %r = call float @h(float returned %x)
    ret float %x
  }
