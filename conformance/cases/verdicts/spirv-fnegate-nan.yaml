version: 1
says: >-
  FNegate follows the general NaN rules, so it need not keep the bits as negf does.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan"]
source: |
  func.func @f(%x: f32) -> f32 {
    %r = arith.negf %x : f32
    return %r : f32
  }
target: |
  func.func @f(%x: f32) -> f32 {
    %r = spirv.FNegate %x : f32
    return %r : f32
  }
