; EXPECT: invalid
; LLVM infers the big-endian layout from the triple (opt-22 -S prints it), so lane 0 is the HIGH half.
target triple = "powerpc64-unknown-linux-gnu"
define i32 @src(i64 %x) {
  %v = bitcast i64 %x to <2 x i32>
  %r = extractelement <2 x i32> %v, i32 0
  ret i32 %r
}
define i32 @tgt(i64 %x) {
  %r = trunc i64 %x to i32
  ret i32 %r
}
