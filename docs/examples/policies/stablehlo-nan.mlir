// 0 / 0 is folded to a NaN with a payload.
func.func @src() -> tensor<f16> {
  %x = stablehlo.constant dense<0.0> : tensor<f16>
  %r = stablehlo.divide %x, %x : tensor<f16>
  return %r : tensor<f16>
}
func.func @tgt() -> tensor<f16> {
  %r = stablehlo.constant dense<0x7E05> : tensor<f16>
  return %r : tensor<f16>
}
