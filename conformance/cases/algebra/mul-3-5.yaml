version: 1
says: Two roundings against one.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.1382457e-38"]
    shows: the target gives -3.2073686e-37; the source allows -3.2073684e-37
source: |
  define float @f(float noundef %x) {
    %a = fmul float %x, 3.0
    %r = fmul float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul float %x, 15.0
    ret float %r
  }
