; EXPECT: invalid|unknown|unsupported
@c = constant i32 7
define void @src(ptr %p)  {
  store ptr null, ptr %p
  ret void
}
define void @tgt(ptr %p)  {
  store ptr @c, ptr %p
  ret void
}
