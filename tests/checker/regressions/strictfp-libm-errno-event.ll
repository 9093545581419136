; EXPECT: valid|unknown
; errno is unobserved and the source has no strict op, so nothing of this dead call can be seen. opt-22 -O2 deletes it.
declare float @sinf(float)
define void @src() strictfp {
  %s = call float @sinf(float 1.0) strictfp
  ret void
}
define void @tgt() strictfp {
  ret void
}
