version: 1
says: Factoring, with reassoc and nsz everywhere.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fmul reassoc nsz float %y, %x
    %b = fmul reassoc nsz float %z, %x
    %r = fadd reassoc nsz float %a, %b
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = fadd reassoc nsz float %y, %z
    %r = fmul reassoc nsz float %a, %x
    ret float %r
  }
