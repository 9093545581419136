version: 1
says: arcp allows the reciprocal.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x) {
    %r = fdiv arcp float %x, 3.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul arcp float %x, 0x3FD5555560000000
    ret float %r
  }
