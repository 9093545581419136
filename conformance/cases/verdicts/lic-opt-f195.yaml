version: 1
says: >-
  What instcombine and reassociate of LLVM 22 make of a random function with `fast` everywhere. The
  sides are equal over the reals, but for rounded constants.
language: llvm
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    %v0 = fdiv fast double %y, 7.0
    %v1 = call fast double @llvm.log.f64(double %z)
    %v2 = fdiv fast double %v0, %y
    %v3 = fmul fast double %v2, 2.0
    %v4 = fadd fast double %v2, %v3
    %v5 = call fast double @llvm.exp2.f64(double %v3)
    %v6 = call fast double @llvm.sqrt.f64(double %v4)
    ret double %v6
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z, i1 noundef %c) {
    ret double 0x3FE4F2EC413CB52A
  }
