; EXPECT: valid
declare void @fu() memory(inaccessiblemem: readwrite)
declare void @free(ptr)
define void @src(ptr %p)  {
  store i32 1, ptr %p
  call void @free(ptr %p)
  call void @fu()
  ret void
}
define void @tgt(ptr %p)  {
  call void @free(ptr %p)
  call void @fu()
  ret void
}
