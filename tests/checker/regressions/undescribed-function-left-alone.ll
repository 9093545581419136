; EXPECT: invalid
declare i32 @isdigit(i32)
define float @src(float %x, i32 %c) {
  %d = call i32 @isdigit(i32 %c)
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt(float %x, i32 %c) {
  %d = call i32 @isdigit(i32 %c)
  ret float %x
}
