version: 1
says: "Adding 0.5 rounds up. x = 0.49999997 (0x3EFFFFFF): source 0.0, target 1.0."
made_by: mlir-opt 22.1.8 --math-expand-ops
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.49999997"]
    shows: the target gives 1.0; the source allows 0.0
source: |
  func.func @f(%x: f32) -> f32 {
    %r = math.round %x : f32
    return %r : f32
  }
target: |
  module {
    func.func @f(%arg0: f32) -> f32 {
      %cst = arith.constant 5.000000e-01 : f32
      %c23_i32 = arith.constant 23 : i32
      %c127_i32 = arith.constant 127 : i32
      %c255_i32 = arith.constant 255 : i32
      %0 = math.copysign %cst, %arg0 : f32
      %1 = arith.addf %arg0, %0 : f32
      %2 = arith.fptosi %1 : f32 to i64
      %3 = arith.sitofp %2 : i64 to f32
      %4 = math.copysign %3, %1 : f32
      %5 = arith.bitcast %arg0 : f32 to i32
      %6 = arith.shrui %5, %c23_i32 : i32
      %7 = arith.andi %6, %c255_i32 : i32
      %8 = arith.subi %7, %c127_i32 : i32
      %9 = arith.cmpi sge, %8, %c23_i32 : i32
      %10 = arith.select %9, %arg0, %4 : f32
      return %10 : f32
    }
  }
