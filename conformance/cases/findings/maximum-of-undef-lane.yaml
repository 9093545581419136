version: 1
says: >-
  The maximum is never below x, so it cannot be every value.
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<0.0, 1.0>"]
source: |
  define <2 x double> @f(<2 x double> %x) {
    %r = call <2 x double> @llvm.maximum.v2f64(<2 x double> %x, <2 x double> <double 0x7FF8000000000000, double undef>)
    ret <2 x double> %r
  }
target: |
  define <2 x double> @f(<2 x double> %x) {
    ret <2 x double> <double 0x7FF8000000000000, double undef>
  }
