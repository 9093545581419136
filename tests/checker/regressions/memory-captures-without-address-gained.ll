; EXPECT: invalid|unknown|unsupported
@gp = global ptr null
define void @src(ptr %p)  {
  store ptr %p, ptr @gp
  ret void
}
define void @tgt(ptr captures(provenance) %p)  {
  store ptr %p, ptr @gp
  ret void
}
