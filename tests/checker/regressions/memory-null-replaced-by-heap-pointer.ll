; EXPECT: invalid
@gp = global ptr null
declare ptr @malloc(i64)
define void @src(ptr %p)  {
  %m = call ptr @malloc(i64 4)
  store ptr %m, ptr @gp
  store ptr null, ptr %p
  ret void
}
define void @tgt(ptr %p)  {
  %m = call ptr @malloc(i64 4)
  store ptr %m, ptr @gp
  store ptr %m, ptr %p
  ret void
}
