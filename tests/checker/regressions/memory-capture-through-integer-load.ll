; EXPECT: invalid|unknown|unsupported

define i64 @src(ptr %p)  {
  %s = alloca ptr
  store ptr %p, ptr %s
  %i = load i64, ptr %s
  ret i64 %i
}
define i64 @tgt(ptr captures(none) %p)  {
  %s = alloca ptr
  store ptr %p, ptr %s
  %i = load i64, ptr %s
  ret i64 %i
}
