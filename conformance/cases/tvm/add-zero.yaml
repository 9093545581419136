version: 1
says: -0.0 + 0.0 is +0.0.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {assume: [no-signed-zero], verdict: valid}
witnesses:
  - args: ["<-0.0, 0.0, 0.0, 0.0>"]
    shows: the target gives <-0.0, 0.0, 0.0, 0.0>; the source allows <0.0, 0.0, 0.0, 0.0>
source: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i] + T.float32(0.0)
target: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), R: T.Buffer((4,), "float32")):
      for i in range(4):
          R[i] = X[i]
