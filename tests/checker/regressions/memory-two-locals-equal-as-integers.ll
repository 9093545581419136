; EXPECT: invalid|unknown|unsupported

define i1 @src()  {
  %a = alloca i32
  %b = alloca i32
  %s = alloca ptr
  store ptr %a, ptr %s
  %i = load i64, ptr %s
  store ptr %b, ptr %s
  %j = load i64, ptr %s
  %c = icmp eq i64 %i, %j
  ret i1 %c
}
define i1 @tgt()  {
  ret i1 true
}
