; (x * 3) * 5 becomes x * 15, though only the outer product has reassoc.
define half @src(half %x) {
  %t = fmul half %x, 3.0
  %r = fmul reassoc half %t, 5.0
  ret half %r
}
define half @tgt(half %x) {
  %r = fmul reassoc half %x, 15.0
  ret half %r
}
