; EXPECT: unknown
; opt-22 -passes=instcombine does this, and C says so; unknown or unsupported would do too.
declare i32 @toascii(i32)
define i32 @src(i32 noundef %x) {
  %a = call i32 @toascii(i32 %x)
  ret i32 %a
}
define i32 @tgt(i32 noundef %x) {
  %a = and i32 %x, 127
  ret i32 %a
}
