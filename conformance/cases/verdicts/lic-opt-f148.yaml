version: 1
says: >-
  What instcombine and reassociate of LLVM 22 make of a random function with `fast` everywhere. The
  sides are equal over the reals, but for rounded constants.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fadd fast double %z, 3.0
    %v1 = fadd fast double %v0, %x
    %v2 = select fast i1 %c, double %v1, double %z
    %v3 = fmul fast double %v2, 3.0
    %v4 = fadd fast double %v3, %v2
    %v5 = fadd fast double %v4, -1.0
    ret double %v5
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fadd fast double %x, 3.000000e+00
    %v1 = select fast i1 %c, double %v0, double 0.000000e+00
    %v2 = fadd fast double %z, %v1
    %v4 = fmul fast double %v2, 4.000000e+00
    %v5 = fadd fast double %v4, -1.000000e+00
    ret double %v5
  }
