version: 1
says: >-
  @g may return undef: the source is then even, the target anything.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {pure-call: varies}, verdict: invalid}
witnesses:
  - args: ["2"]
source: |
  declare i32 @g(i32) memory(none) willreturn nounwind

  define i32 @f(i32 noundef %x) {
    %v = call i32 @g(i32 %x)
    %r = mul i32 %v, 2
    ret i32 %r
  }
target: |
  declare i32 @g(i32) memory(none) willreturn nounwind

  define i32 @f(i32 noundef %x) {
    %v = call i32 @g(i32 %x)
    %r = add i32 %v, %v
    ret i32 %r
  }
