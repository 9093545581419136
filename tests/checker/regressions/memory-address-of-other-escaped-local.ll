; EXPECT: invalid|unknown|unsupported
declare void @fpp(ptr, ptr)
define i64 @src()  {
  %a = alloca i32
  %b = alloca i32
  call void @fpp(ptr %a, ptr %b)
  %i = ptrtoint ptr %a to i64
  ret i64 %i
}
define i64 @tgt()  {
  %a = alloca i32
  %b = alloca i32
  call void @fpp(ptr %a, ptr %b)
  %i = ptrtoint ptr %b to i64
  ret i64 %i
}
