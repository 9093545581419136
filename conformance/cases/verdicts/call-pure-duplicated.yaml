version: 1
says: >-
  @g may choose (freeze poison, or the sign of a NaN), so two calls may differ.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {pure-call: varies}, verdict: invalid}
witnesses:
  - args: ["1"]
source: |
  declare i32 @g(i32) memory(none) willreturn nounwind

  define i32 @f(i32 noundef %x) {
    %v = call noundef i32 @g(i32 %x)
    %r = xor i32 %v, %v
    ret i32 %r
  }
target: |
  declare i32 @g(i32) memory(none) willreturn nounwind

  define i32 @f(i32 noundef %x) {
    %v = call noundef i32 @g(i32 %x)
    %w = call noundef i32 @g(i32 %x)
    %r = xor i32 %v, %w
    ret i32 %r
  }
