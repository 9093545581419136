// EXPECT: invalid
// An operand of no axes serves every element, however many there are. The reversal is dropped.
func.func @src_clampconst(%x: tensor<?xf32>) -> (tensor<?xf32>) {
  %l = stablehlo.constant dense<0.0> : tensor<f32>
  %h = stablehlo.constant dense<6.0> : tensor<f32>
  %y = stablehlo.clamp %l, %x, %h : (tensor<f32>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %r = stablehlo.reverse %y, dims = [0] : tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt_clampconst(%x: tensor<?xf32>) -> (tensor<?xf32>) {
  %l = stablehlo.constant dense<0.0> : tensor<f32>
  %h = stablehlo.constant dense<6.0> : tensor<f32>
  %y = stablehlo.clamp %l, %x, %h : (tensor<f32>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
// -----
func.func @src_selscalar(%p: tensor<i1>, %x: tensor<?xf32>, %z: tensor<?xf32>) -> (tensor<?xf32>) {
  %y = stablehlo.select %p, %x, %z : tensor<i1>, tensor<?xf32>
  %r = stablehlo.reverse %y, dims = [0] : tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt_selscalar(%p: tensor<i1>, %x: tensor<?xf32>, %z: tensor<?xf32>) -> (tensor<?xf32>) {
  %y = stablehlo.select %p, %x, %z : tensor<i1>, tensor<?xf32>
  return %y : tensor<?xf32>
}
