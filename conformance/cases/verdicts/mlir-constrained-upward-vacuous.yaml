version: 1
says: >-
  This source is what --convert-arith-to-llvm makes of `arith.truncf upward`. x=1: src 1, tgt 42.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0"]
source: |
  llvm.func @f(%x: f32) -> f16 {
    %r = llvm.intr.experimental.constrained.fptrunc %x upward ignore : f32 to f16
    llvm.return %r : f16
  }
target: |
  llvm.func @f(%x: f32) -> f16 {
    %r = llvm.mlir.constant(42.0 : f16) : f16
    llvm.return %r : f16
  }
