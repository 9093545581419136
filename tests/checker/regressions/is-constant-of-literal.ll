; EXPECT: invalid
; LangRef: of a manifest compile-time constant, the intrinsic "will be converted to a constant true value".
define i1 @src() {
  %r = call i1 @llvm.is.constant.i32(i32 1)
  ret i1 %r
}
define i1 @tgt() {
  ret i1 false
}
