; A division by zero is never reached.
define half @src(half %x) {
  %r = fdiv half %x, 0.0
  ret half %r
}
define half @tgt(half %x) {
  unreachable
}
