version: 1
says: Both instructions carry reassoc.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x) {
    %a = fmul reassoc float %x, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul reassoc float %x, 15.0
    ret float %r
  }
