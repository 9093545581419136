; EXPECT: unsupported
define i1 @src(ptr noundef %p, ptr noundef %q)  {
  %s = alloca ptr
  store ptr %p, ptr %s
  %r = cmpxchg ptr %s, ptr %q, ptr null monotonic monotonic
  %b = extractvalue {ptr, i1} %r, 1
  ret i1 %b
}
define i1 @tgt(ptr noundef %p, ptr noundef %q)  {
  %c = icmp eq ptr %p, %q
  ret i1 %c
}
