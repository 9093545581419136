version: 1
says: >-
  x=-3: src 1, tgt -1.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.3946360492973633"]
source: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    %m = fmul reassoc double %a, %a
    %r = call reassoc double @llvm.sqrt.f64(double %m)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    ret double %a
  }
