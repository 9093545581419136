version: 1
says: The reciprocal is exact.
language: tvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i] / T.float32(4)
target: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i] * T.float32(0.25)
