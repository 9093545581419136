; EXPECT: unsupported
declare float @ldexpf(float, i32)
define float @src(float %x, i32 %n) {
  %a = call float @ldexpf(float %x, i32 signext %n)
  %b = call float @ldexpf(float %a, i32 zeroext %n)
  ret float %b
}
define float @tgt(float %x, i32 %n) {
  %a = call float @ldexpf(float %x, i32 zeroext %n)
  %b = call float @ldexpf(float %a, i32 signext %n)
  ret float %b
}
