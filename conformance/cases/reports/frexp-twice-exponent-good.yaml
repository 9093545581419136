version: 1
says: The exponent of a fraction is zero, or unspecified for an infinity or NaN.
report: https://github.com/llvm/llvm-project/issues/138819
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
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
    ret i32 0
  }
