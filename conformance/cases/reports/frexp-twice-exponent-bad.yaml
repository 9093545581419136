version: 1
says: Splitting a fraction again repeats the fraction but not the exponent.
report: https://github.com/llvm/llvm-project/issues/138819
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0"]
    shows: the target gives 1; the source allows 0
source: |
  define i32 @f(float %v) {
    %one = call { float, i32 } @llvm.frexp.f32.i32(float %v)
    %frac = extractvalue { float, i32 } %one, 0
    %two = call { float, i32 } @llvm.frexp.f32.i32(float %frac)
    %e = extractvalue { float, i32 } %two, 1
    ret i32 %e
  }
  declare { float, i32 } @llvm.frexp.f32.i32(float)
target: |
  define i32 @f(float %v) {
    %one = call { float, i32 } @llvm.frexp.f32.i32(float %v)
    %e = extractvalue { float, i32 } %one, 1
    ret i32 %e
  }
  declare { float, i32 } @llvm.frexp.f32.i32(float)
