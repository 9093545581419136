; EXPECT: invalid|unknown|unsupported
declare void @fu() memory(inaccessiblemem: readwrite)
define void @src(ptr %p)  {
  store i32 1, ptr %p
  call void @fu()
  ret void
}
define void @tgt(ptr dead_on_unwind %p)  {
  store i32 1, ptr %p
  call void @fu()
  ret void
}
