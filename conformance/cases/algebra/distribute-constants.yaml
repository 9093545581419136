version: 1
says: x = 1 gives -0.0 against +0.0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f(float noundef %x) {
    %a = fadd float %x, -1.0
    %r = fmul float %a, -1.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %a = fmul float %x, -1.0
    %r = fadd float %a, 1.0
    ret float %r
  }
