// A sum saturates.
func.func @src() -> tensor<i8> {
  %x = stablehlo.constant dense<100> : tensor<i8>
  %r = stablehlo.add %x, %x : tensor<i8>
  return %r : tensor<i8>
}
func.func @tgt() -> tensor<i8> {
  %r = stablehlo.constant dense<127> : tensor<i8>
  return %r : tensor<i8>
}
