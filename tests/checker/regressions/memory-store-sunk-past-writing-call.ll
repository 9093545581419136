; EXPECT: invalid
@g = global i32 0
declare void @fw() nounwind willreturn memory(write)
define void @src()  {
  store i32 1, ptr @g
  call void @fw()
  ret void
}
define void @tgt()  {
  call void @fw()
  store i32 1, ptr @g
  ret void
}
