version: 1
says: Rounding to nearest always gives +0.0 here.
report: https://github.com/llvm/llvm-project/pull/184919
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f() strictfp {
    %out = call double @llvm.experimental.constrained.fsub.f64(double 1.5, double 1.5, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
    ret double %out
  }
  declare double @llvm.experimental.constrained.fsub.f64(double, double, metadata, metadata)
target: |
  define double @f() strictfp {
    ret double 0.0
  }
