version: 1
says: >-
  What instcombine and reassociate of LLVM 22 make of a random function with `fast` everywhere. The
  sides are equal over the reals, but for rounded constants.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = call fast double @llvm.fabs.f64(double %z)
    %v1 = fmul fast double %v0, %z
    %v2 = call fast double @llvm.sqrt.f64(double %v0)
    %v3 = select fast i1 %c, double %v1, double %v1
    %v4 = fsub fast double %v2, %v3
    %v5 = fsub fast double %v4, %z
    %v6 = select fast i1 %c, double %x, double %v5
    ret double %v6
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = call fast double @llvm.fabs.f64(double %z)
    %v2 = call fast double @llvm.sqrt.f64(double %v0)
    %1 = fmul fast double %z, %v0
    %2 = fadd fast double %z, %1
    %v5 = fsub fast double %v2, %2
    %v6 = select fast i1 %c, double %x, double %v5
    ret double %v6
  }
