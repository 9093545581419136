; The values are the same, and the target's sum may later be fused.
define half @src(half %x, half %y) {
  %r = fadd half %x, %y
  ret half %r
}
define half @tgt(half %x, half %y) {
  %r = fadd contract half %x, %y
  ret half %r
}
