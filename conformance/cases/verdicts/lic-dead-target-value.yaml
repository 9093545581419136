version: 1
says: >-
  (x*3)*5 -> x*15 is licensed, and x*15 < 0 is then x < 0, exactly.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define i1 @f(float noundef %x) {
    %a = fmul fast float %x, 0.25
    %b = fmul fast float %a, 60.0
    %r = fcmp olt float %b, 0.0
    ret i1 %r
  }
target: |
  define i1 @f(float noundef %x) {
    %r = fcmp olt float %x, 0.0
    ret i1 %r
  }
