version: 1
says: One fifth is not representable.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<9.0, 0.0, 0.0, 0.0>"]
    shows: the target gives <1.8000001, 0.0, 0.0, 0.0>; the source allows <1.8, 0.0, 0.0, 0.0>
source: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i] / T.float32(5)
target: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i] * T.float32(0.2)
