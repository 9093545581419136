; EXPECT: invalid|unknown|unsupported
declare void @fp(ptr)
define void @src(ptr %p)  {
  call void @fp(ptr %p)
  ret void
}
define void @tgt(ptr %p)  {
  call void @fp(ptr initializes((0, 4)) %p)
  ret void
}
