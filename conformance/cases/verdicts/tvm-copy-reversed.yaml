version: 1
says: >-
  A=1, B=2: the source leaves both 1, the target both 2.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0>", "<0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0>"]
source: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
      for i in range(8):
          B[i] = A[i]
target: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
      for i in range(8):
          A[i] = B[i]
