; No operand is zero, and the result takes the other sign.
define half @src() {
  %r = fsub nsz half 1.0, 1.0
  ret half %r
}
define half @tgt() {
  ret half -0.0
}
