version: 1
says: >-
  (n+y)-y -> n is licensed, and fptosi(sitofp n) is then n.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define i16 @f(i16 noundef %n, float noundef %y) {
    %x = sitofp i16 %n to float
    %a = fadd fast float %x, %y
    %b = fsub fast float %a, %y
    %r = fptosi float %b to i16
    ret i16 %r
  }
target: |
  define i16 @f(i16 noundef %n, float noundef %y) {
    ret i16 %n
  }
