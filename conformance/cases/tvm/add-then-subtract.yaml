version: 1
says: The sum rounds, so no assumption helps.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {assume: [finite, no-signed-zero], verdict: invalid}
witnesses:
  - args: ["<-0.0, 0.0, 0.0, 0.0>", "<1.0, 0.0, 0.0, 0.0>"]
    shows: the target gives <-0.0, 0.0, 0.0, 0.0>; the source allows <0.0, 0.0, 0.0, 0.0>
  - args: ["<0.1, 1.0, 1.0, 1.0>", "<1.0, 1.0, 1.0, 1.0>"]
    shows: >-
      under llvm-22, the target gives <0.1, 1.0, 1.0, 1.0>; the source allows <0.100000024, 1.0,
      1.0, 1.0>
source: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), Y: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = (X[i] + Y[i]) - Y[i]
target: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), Y: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i]
