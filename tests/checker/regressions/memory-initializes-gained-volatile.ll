; EXPECT: invalid|unknown|unsupported

define void @src(ptr %p)  {
  store volatile i32 1, ptr %p
  ret void
}
define void @tgt(ptr initializes((0, 4)) %p)  {
  store volatile i32 1, ptr %p
  ret void
}
