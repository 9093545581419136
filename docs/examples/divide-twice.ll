; Wrong for some subnormal x.
define half @src(half %x) {
  %half = fdiv half %x, 2.0
  %r = fdiv half %half, 4.0
  ret half %r
}
define half @tgt(half %x) {
  %r = fdiv half %x, 8.0
  ret half %r
}
