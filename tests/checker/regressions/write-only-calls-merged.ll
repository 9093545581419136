; EXPECT: unknown
declare void @set(float) memory(write) nounwind willreturn
define void @src(float noundef %x) {
  call void @set(float %x)
  call void @set(float %x)
  ret void
}
define void @tgt(float noundef %x) {
  call void @set(float %x)
  ret void
}
