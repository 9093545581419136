version: 1
says: This is the correctly rounded result.
report: https://github.com/llvm/llvm-project/issues/104984
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i32 @f() {
    %r = call float @llvm.fma.f32(float 0x3FBFFFFFE0000000, float 0x382FFFFFE0000000, float 0xB6A0000000000000)
    %raw = bitcast float %r to i32
    ret i32 %raw
  }
  declare float @llvm.fma.f32(float, float, float)
target: |
  define i32 @f() {
    ret i32 4194303
  }
