; sin(1) folds to a value 1.7 ulps above the true one.
define half @src_near() {
  %r = call half @llvm.sin.f16(half 1.0)
  ret half %r
}
define half @tgt_near() {
  ret half 0xH3ABD
}

; It folds to one 2.7 ulps above.
define half @src_far() {
  %r = call half @llvm.sin.f16(half 1.0)
  ret half %r
}
define half @tgt_far() {
  ret half 0xH3ABE
}
