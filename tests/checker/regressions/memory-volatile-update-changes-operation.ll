; EXPECT: invalid
define void @src_vrmwop(ptr %p, ptr %q) {
  %x = atomicrmw volatile fadd ptr %p, float 1.0 monotonic
  store float 0.0, ptr %p
  ret void
}
define void @tgt_vrmwop(ptr %p, ptr %q) {
  %x = atomicrmw volatile fsub ptr %p, float 1.0 monotonic
  store float 0.0, ptr %p
  ret void
}
