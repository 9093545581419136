; EXPECT: invalid|unknown|unsupported
declare void @fi(i64)
define i32 @src()  {
  %a = alloca i32
  %s = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %s
  %i = load i64, ptr %s
  call void @fi(i64 %i)
  %x = load i32, ptr %a
  ret i32 %x
}
define i32 @tgt()  {
  %a = alloca i32
  %s = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %s
  %i = load i64, ptr %s
  call void @fi(i64 %i)
  ret i32 1
}
