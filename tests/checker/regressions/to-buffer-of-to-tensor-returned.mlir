// EXPECT: valid|unknown
// MLIR's own fold: to_buffer may give a buffer that there is already.
func.func @src(%m: memref<4xf32>) -> (memref<4xf32>) {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %b : memref<4xf32>
}
func.func @tgt(%m: memref<4xf32>) -> (memref<4xf32>) {
  return %m : memref<4xf32>
}
