; EXPECT: valid
declare ptr @malloc(i64)
declare void @free(ptr)
define i1 @src(i64 noundef %n)  {
  %m = call ptr @malloc(i64 %n)
  %c = icmp eq ptr %m, null
  call void @free(ptr %m)
  ret i1 %c
}
define i1 @tgt(i64 noundef %n)  {
  ret i1 false
}
