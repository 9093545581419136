; EXPECT: invalid|unknown|unsupported
@c = constant i32 7
define ptr @src()  {
  %s = alloca ptr
  store ptr @c, ptr %s
  ret ptr @c
}
define ptr @tgt()  {
  %s = alloca ptr
  store ptr @c, ptr %s
  %t = getelementptr i8, ptr %s, i64 4
  store i32 0, ptr %t
  %p = load ptr, ptr %s
  ret ptr %p
}
