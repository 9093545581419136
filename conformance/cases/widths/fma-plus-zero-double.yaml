version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0", "1.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define double @f(double %x, double %y) {
    %t0 = call double @llvm.fma.f64(double %x, double %y, double 0x0000000000000000)
    ret double %t0
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = fmul double %x, %y
    ret double %t0
  }
