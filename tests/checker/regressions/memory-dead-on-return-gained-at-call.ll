; EXPECT: invalid|unknown|unsupported
declare void @fp(ptr)
define void @src(ptr %p)  {
  call void @fp(ptr %p)
  ret void
}
define void @tgt(ptr %p)  {
  call void @fp(ptr dead_on_return %p)
  ret void
}
