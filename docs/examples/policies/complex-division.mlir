// The quotient is folded to its exact value.
func.func @src_exact() -> complex<f16> {
  %z = complex.constant [2.0 : f16, 2.0 : f16] : complex<f16>
  %w = complex.constant [512.0 : f16, 512.0 : f16] : complex<f16>
  %r = complex.div %z, %w : complex<f16>
  return %r : complex<f16>
}
func.func @tgt_exact() -> complex<f16> {
  %r = complex.constant [0.00390625 : f16, 0.0 : f16] : complex<f16>
  return %r : complex<f16>
}

// It is folded to what is left when the squared modulus overflows.
func.func @src_overflowed() -> complex<f16> {
  %z = complex.constant [2.0 : f16, 2.0 : f16] : complex<f16>
  %w = complex.constant [512.0 : f16, 512.0 : f16] : complex<f16>
  %r = complex.div %z, %w : complex<f16>
  return %r : complex<f16>
}
func.func @tgt_overflowed() -> complex<f16> {
  %r = complex.constant [0.0 : f16, 0.0 : f16] : complex<f16>
  return %r : complex<f16>
}
