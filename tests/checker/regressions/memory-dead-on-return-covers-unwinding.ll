; EXPECT: valid
declare void @fu() memory(inaccessiblemem: readwrite)
define void @src(ptr dead_on_return %p)  {
  store i32 1, ptr %p
  call void @fu()
  ret void
}
define void @tgt(ptr dead_on_return %p)  {
  call void @fu()
  ret void
}
