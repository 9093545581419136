version: 1
says: >-
  TVM compiles uint32 + with nuw, so the new sum may overflow into poison.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<-1, 0, 0, 0, 0, 0, 0, 0>"]
source: |
  @T.prim_func
  def f(A: T.Buffer((8,), "uint32"), R: T.Buffer((8,), "bool")):
      for i in range(8):
          R[i] = A[i] == T.uint32(4294967295)
target: |
  @T.prim_func
  def f(A: T.Buffer((8,), "uint32"), R: T.Buffer((8,), "bool")):
      for i in range(8):
          R[i] = A[i] + T.uint32(1) == T.uint32(0)
