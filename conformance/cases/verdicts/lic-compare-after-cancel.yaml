version: 1
says: >-
  The cancellation is licensed, and x == x is then folded under nnan.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define i1 @f(float noundef %x, float noundef %y) {
    %a = fadd fast float %x, %y
    %b = fsub fast float %a, %y
    %r = fcmp fast oeq float %b, %x
    ret i1 %r
  }
target: |
  define i1 @f(float noundef %x, float noundef %y) {
    ret i1 true
  }
