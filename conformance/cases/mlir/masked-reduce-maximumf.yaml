version: 1
says: >-
  Masked-off lanes are filled with the smallest negative subnormal, not -inf. v = [-5.0, 7.0], m
  = [true, false]: source -5.0, target -1.4e-45.
made_by: mlir-opt 22.1.8 --convert-vector-to-llvm
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<1.0, 1.0>", "<false, false>"]
    shows: the target gives -1e-45; the source allows -inf
source: |
  func.func @f(%v: vector<2xf32>, %m: vector<2xi1>) -> f32 {
    %r = vector.mask %m { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: vector<2xf32>, %arg1: vector<2xi1>) -> f32 {
      %0 = llvm.mlir.constant(dense<-1.401300e-45> : vector<2xf32>) : vector<2xf32>
      %1 = llvm.select %arg1, %arg0, %0 : vector<2xi1>, vector<2xf32>
      %2 = llvm.intr.vector.reduce.fmaximum(%1) : (vector<2xf32>) -> f32
      return %2 : f32
    }
  }
