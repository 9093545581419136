; EXPECT: invalid|unknown|unsupported
@c = constant i32 7
define i64 @src()  {
  %s = alloca ptr
  store ptr @c, ptr %s
  %i = load i64, ptr %s
  ret i64 %i
}
define i64 @tgt()  {
  ret i64 0
}
