; EXPECT: unknown
@g = global i32 0
declare void @fini(ptr initializes((0, 4)) captures(none)) nofree nosync nounwind willreturn memory(argmem: readwrite)
define void @src()  {
  store i32 1, ptr @g
  call void @fini(ptr @g)
  ret void
}
define void @tgt()  {
  call void @fini(ptr @g)
  ret void
}
