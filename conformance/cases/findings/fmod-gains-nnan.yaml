version: 1
says: >-
  Ruling out an infinite dividend does not rule out a NaN.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan"]
source: |
  declare double @fmod(double, double)
  define double @f(double nofpclass(inf) %x) {
    %r = call double @fmod(double %x, double 3.0)
    ret double %r
  }
target: |
  define double @f(double nofpclass(inf) %x) {
    %r = frem nnan double %x, 3.000000e+00
    ret double %r
  }
