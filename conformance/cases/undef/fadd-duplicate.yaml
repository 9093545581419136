version: 1
says: Two NaN results may differ in sign.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "nan"]
    shows: the target gives -2147483648; the source allows 0
source: |
  define i32 @f(float noundef %x, float noundef %y) {
    %a = fadd float %x, %y
    %i = bitcast float %a to i32
    %j = bitcast float %a to i32
    %r = xor i32 %i, %j
    ret i32 %r
  }
target: |
  define i32 @f(float noundef %x, float noundef %y) {
    %a = fadd float %x, %y
    %b = fadd float %x, %y
    %i = bitcast float %a to i32
    %j = bitcast float %b to i32
    %r = xor i32 %i, %j
    ret i32 %r
  }
