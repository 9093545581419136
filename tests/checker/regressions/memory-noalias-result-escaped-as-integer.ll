; EXPECT: invalid|unknown|unsupported
declare void @fi(i64)
declare ptr @malloc(i64)
define ptr @src()  {
  %m = call ptr @malloc(i64 4)
  %s = alloca ptr
  store ptr %m, ptr %s
  %i = load i64, ptr %s
  call void @fi(i64 %i)
  ret ptr %m
}
define noalias ptr @tgt()  {
  %m = call ptr @malloc(i64 4)
  %s = alloca ptr
  store ptr %m, ptr %s
  %i = load i64, ptr %s
  call void @fi(i64 %i)
  ret ptr %m
}
