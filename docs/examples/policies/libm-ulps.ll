; sin(1) folds to a value 1.7 ulps above the true one.
define half @src() {
  %r = call half @llvm.sin.f16(half 1.0)
  ret half %r
}
define half @tgt() {
  ret half 0xH3ABD
}
