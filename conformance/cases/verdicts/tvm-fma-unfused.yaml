version: 1
says: >-
  TVM compiles fma to llvm.fmuladd, which may round twice.
language: tvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32"), C: T.Buffer((8,), "float32"), R: T.Buffer((8,), "float32")):
      for i in range(8):
          R[i] = T.fma(A[i], B[i], C[i])
target: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32"), C: T.Buffer((8,), "float32"), R: T.Buffer((8,), "float32")):
      for i in range(8):
          R[i] = A[i] * B[i] + C[i]
