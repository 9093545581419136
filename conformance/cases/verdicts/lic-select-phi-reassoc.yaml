version: 1
says: >-
  InstCombine folds a flagged op into both arms of a select.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define float @f(i1 noundef %c, float noundef %x) {
    %a = fmul fast float %x, 3.0
    %s = select fast i1 %c, float %a, float 1.0
    %r = fmul fast float %s, 5.0
    ret float %r
  }
target: |
  define float @f(i1 noundef %c, float noundef %x) {
    %a = fmul fast float %x, 15.0
    %r = select fast i1 %c, float %a, float 5.0
    ret float %r
  }
