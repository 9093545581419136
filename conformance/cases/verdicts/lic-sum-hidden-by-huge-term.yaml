version: 1
says: >-
  x=1, y=0: src 1, tgt 2. A huge term hides the difference from the samples.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1e+100", "0.0"]
source: |
  define double @f(double noundef %x, double noundef %y) {
    %a = fmul fast double %y, 1.0e100
    %r = fadd fast double %a, %x
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y) {
    %a = fmul fast double %y, 1.0e100
    %d = fmul fast double %x, 2.0
    %r = fadd fast double %a, %d
    ret double %r
  }
