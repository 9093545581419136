version: 1
says: >-
  A=1, B=2: the source leaves A=3, B=2; the target leaves A=1, B=3.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0>", "<1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0>"]
source: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
      for i in range(8):
          A[i] = A[i] + B[i]
target: |
  @T.prim_func
  def f(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
      for i in range(8):
          B[i] = A[i] + B[i]
