version: 1
says: >-
  TVM compiles clz with is_zero_poison set.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<0, 0, 0, 0, 0, 0, 0, 0>"]
source: |
  @T.prim_func
  def f(A: T.Buffer((8,), "int32"), R: T.Buffer((8,), "int32")):
      for i in range(8):
          R[i] = T.Select(A[i] == 0, 32, T.clz(A[i]))
target: |
  @T.prim_func
  def f(A: T.Buffer((8,), "int32"), R: T.Buffer((8,), "int32")):
      for i in range(8):
          R[i] = T.clz(A[i])
