version: 1
says: >-
  contract on both casts lets MLIR drop the rounding to f16. x = 2049.0: source 2048.0, target
  2049.0.
made_by: mlir-opt 22.1.8 --canonicalize
language: mlir
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  func.func @f(%x: f32) -> f32 {
    %a = arith.truncf %x fastmath<contract> : f32 to f16
    %r = arith.extf %a fastmath<contract> : f16 to f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32) -> f32 {
      return %arg0 : f32
    }
  }
