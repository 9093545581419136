version: 1
says: >-
  The summed exponent wraps to a negative number, which is not an algebraic identity and so not
  covered by reassoc.
report: https://github.com/llvm/llvm-project/pull/197172
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.7910952960675337"]
    shows: the target gives inf; the source allows 0.0
source: |
  define double @f(double %v) {
    %p = call reassoc double @llvm.powi.f64.i32(double %v, i32 1500000000)
    %q = call reassoc double @llvm.powi.f64.i32(double %v, i32 1000000000)
    %out = fmul reassoc double %p, %q
    ret double %out
  }
  declare double @llvm.powi.f64.i32(double, i32)
target: |
  define double @f(double %v) {
    %out = call reassoc double @llvm.powi.f64.i32(double %v, i32 -1794967296)
    ret double %out
  }
  declare double @llvm.powi.f64.i32(double, i32)
