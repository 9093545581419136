; EXPECT: invalid
@gp = global ptr null
define void @src(ptr %p)  {
  store ptr %p, ptr @gp
  ret void
}
define void @tgt(ptr captures(address, read_provenance) %p)  {
  store ptr %p, ptr @gp
  ret void
}
