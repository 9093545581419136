; x * 1 becomes x in a function that reads subnormal inputs as zero.
define half @src(half %x) #0 {
  %r = fmul half %x, 1.0
  ret half %r
}
define half @tgt(half %x) #0 {
  ret half %x
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
