// A float that does not fit is wrapped.
func.func @src_wrapped() -> tensor<i8> {
  %x = stablehlo.constant dense<200.0> : tensor<f16>
  %r = stablehlo.convert %x : (tensor<f16>) -> tensor<i8>
  return %r : tensor<i8>
}
func.func @tgt_wrapped() -> tensor<i8> {
  %r = stablehlo.constant dense<-56> : tensor<i8>
  return %r : tensor<i8>
}

// The conversion is lowered with no test of the range.
func.func @src_lowered(%x: tensor<f16>) -> tensor<i8> {
  %r = stablehlo.convert %x : (tensor<f16>) -> tensor<i8>
  return %r : tensor<i8>
}
func.func @tgt_lowered(%x: tensor<f16>) -> tensor<i8> {
  %r = arith.fptosi %x : tensor<f16> to tensor<i8>
  return %r : tensor<i8>
}
