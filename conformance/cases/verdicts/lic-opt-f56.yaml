version: 1
says: >-
  What instcombine and reassociate of LLVM 22 make of a random function with `fast` everywhere. The
  sides are equal over the reals, but for rounded constants.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fdiv fast double %z, -1.0
    %v1 = fadd fast double %v0, %y
    %v2 = fmul fast double %v0, %v1
    %v3 = fmul fast double %v1, %v1
    %v4 = select fast i1 %c, double %v3, double %v2
    %v5 = fadd fast double %v4, %z
    %v6 = fdiv fast double %v4, 0.5
    ret double %v6
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fneg fast double %z
    %v1 = fsub fast double %y, %z
    %v4.v = select i1 %c, double %v1, double %v0
    %v4 = fmul fast double %v1, 2.000000e+00
    %v6 = fmul fast double %v4, %v4.v
    ret double %v6
  }
