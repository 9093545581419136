; EXPECT: valid
declare float @modff(float, ptr)
define void @src(ptr %p, ptr %q) {
  %x = call float @modff(float 1.5, ptr %p)
  ret void
}
define void @tgt(ptr %p, ptr %q) {
  store float 1.0, ptr %p
  ret void
}
