version: 1
says: The exact subnormal result lies just above a tie and must round up.
report: https://github.com/llvm/llvm-project/issues/104984
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 4194302; the source allows 4194303
source: |
  define i32 @f() {
    %r = call float @llvm.fma.f32(float 0x3FBFFFFFE0000000, float 0x382FFFFFE0000000, float 0xB6A0000000000000)
    %raw = bitcast float %r to i32
    ret i32 %raw
  }
  declare float @llvm.fma.f32(float, float, float)
target: |
  define i32 @f() {
    ret i32 4194302
  }
