; EXPECT: invalid|unknown|unsupported
declare void @fwp(ptr captures(none)) nounwind willreturn memory(argmem: write)
define void @src(ptr %p)  {
  call void @fwp(ptr %p)
  ret void
}
define void @tgt(ptr dead_on_return %p)  {
  call void @fwp(ptr %p)
  ret void
}
