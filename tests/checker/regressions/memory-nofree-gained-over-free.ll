; EXPECT: invalid
declare void @free(ptr)
define void @src(ptr %p)  {
  call void @free(ptr %p)
  ret void
}
define void @tgt(ptr %p) nofree {
  call void @free(ptr %p)
  ret void
}
