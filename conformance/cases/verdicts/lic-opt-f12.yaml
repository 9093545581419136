version: 1
says: >-
  What instcombine and reassociate of LLVM 22 make of a random function with `fast` everywhere. The
  sides are equal over the reals, but for rounded constants.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fmul fast double %z, %y
    %v1 = select fast i1 %c, double %v0, double %v0
    %v2 = fdiv fast double %v0, 3.0
    %v3 = fadd fast double %v1, %v2
    %v4 = fdiv fast double %v3, %v3
    %v5 = fadd fast double %v3, %z
    ret double %v5
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fmul fast double %y, 0x3FF5555555555555
    %v3 = fmul fast double %v0, %z
    %v5 = fadd fast double %v3, %z
    ret double %v5
  }
