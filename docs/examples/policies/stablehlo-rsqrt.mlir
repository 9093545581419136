// The op is lowered to one that may round twice.
func.func @src() -> tensor<f32> {
  %x = stablehlo.constant dense<1.5> : tensor<f32>
  %r = stablehlo.rsqrt %x : tensor<f32>
  return %r : tensor<f32>
}
func.func @tgt() -> tensor<f32> {
  %x = stablehlo.constant dense<1.5> : tensor<f32>
  %r = math.rsqrt %x : tensor<f32>
  return %r : tensor<f32>
}
