version: 1
says: >-
  contract on both ops allows one rounding. x = y = 4097.0, z = -16785408.0: source 0.0, target
  1.0.
made_by: mlir-opt 22.1.8 --math-uplift-to-fma
language: mlir
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
    %a = arith.mulf %x, %y fastmath<contract> : f32
    %r = arith.addf %a, %z fastmath<contract> : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
      %0 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
      return %0 : f32
    }
  }
