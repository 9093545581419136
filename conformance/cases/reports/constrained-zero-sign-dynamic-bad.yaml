version: 1
says: An exact zero difference is -0.0 when rounding downward, so it depends on the dynamic mode.
report: https://github.com/llvm/llvm-project/pull/184919
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 0.0; the source allows -0.0; with rounding = downward
source: |
  define double @f() strictfp {
    %out = call double @llvm.experimental.constrained.fsub.f64(double 1.5, double 1.5, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
    ret double %out
  }
  declare double @llvm.experimental.constrained.fsub.f64(double, double, metadata, metadata)
target: |
  define double @f() strictfp {
    ret double 0.0
  }
