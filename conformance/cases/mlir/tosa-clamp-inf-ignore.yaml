version: 1
says: "In IGNORE mode a NaN input gives min_val. x = NaN: source -inf, target NaN."
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<nan, 0.0>"]
    shows: the target gives <nan, 0.0>; the source allows <-inf, (-0.0 | 0.0)>
source: |
  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  }
target: |
  module {
    func.func @f(%arg0: tensor<2xf32>) -> tensor<2xf32> {
      return %arg0 : tensor<2xf32>
    }
  }
