// A tie is rounded to the odd neighbour.
func.func @src() -> tensor<f16> {
  %x = stablehlo.constant dense<2049.0> : tensor<f32>
  %r = stablehlo.convert %x : (tensor<f32>) -> tensor<f16>
  return %r : tensor<f16>
}
func.func @tgt() -> tensor<f16> {
  %r = stablehlo.constant dense<2050.0> : tensor<f16>
  return %r : tensor<f16>
}
