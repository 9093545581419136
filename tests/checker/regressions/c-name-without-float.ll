; EXPECT: invalid
; No C function is called absf: it is the user's own, and may do anything. (Or unsupported.)
declare i32 @absf(i32)
define i32 @src(i32 %x) {
  %r = call i32 @absf(i32 %x)
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %r
}
