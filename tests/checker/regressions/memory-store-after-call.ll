; EXPECT: invalid
@g = global i32 0
declare void @f()
define void @src()  {
  store i32 1, ptr @g
  call void @f()
  ret void
}
define void @tgt()  {
  store i32 1, ptr @g
  call void @f()
  store i32 1, ptr @g
  ret void
}
