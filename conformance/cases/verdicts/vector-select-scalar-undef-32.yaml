version: 1
says: >-
  The source returns all of a or all of b; the target may mix them.
language: mlir
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 6, 12, 7, -1, -121, 6, -2, -3, 14, -2, 2, 16, 6, poison, 6, 10, 5, 12, 16>", "<11, 1, 13, 9, -2, 8, -1, 0, 15, 10, 127, 7, 18, 6, 12, 18, -1, -1, 6, -2, 127, 14, 16, 2, 16, 2, 4, -1, 10, 5, 5, 16>"]
source: |
  func.func @f(%a: vector<32xi8>, %b: vector<32xi8>) -> vector<32xi8> {
    %u = llvm.mlir.undef : i1
    %r = arith.select %u, %a, %b : vector<32xi8>
    return %r : vector<32xi8>
  }
target: |
  func.func @f(%a: vector<32xi8>, %b: vector<32xi8>) -> vector<32xi8> {
    %u = llvm.mlir.undef : vector<32xi1>
    %r = arith.select %u, %a, %b : vector<32xi1>, vector<32xi8>
    return %r : vector<32xi8>
  }
