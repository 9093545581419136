; EXPECT: unknown
declare float @sqrtf(float)
define internal float @inner(float %x) {
  %f = call float @sqrtf(float %x)
  ret float %f
}
define float @src(float noundef %x) "no-builtins" {
  %f = call float @inner(float %x)
  ret float %f
}
define float @tgt(float noundef %x) "no-builtins" {
  %f = call float @sqrtf(float %x)
  ret float %f
}
