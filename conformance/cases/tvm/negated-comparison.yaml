version: 1
says: With a NaN, both comparisons are false.
language: tvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {assume: [no-nan], verdict: valid}
witnesses:
  - args: ["<nan, 0.0, 0.0, 0.0>", "<1.0, 0.0, 0.0, 0.0>"]
    shows: the target gives <false, true, true, true>; the source allows <true, true, true, true>
source: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), Y: T.Buffer((4,), "float32"), R: T.Buffer((4,), "bool")):
      for i in range(4):
          R[i] = not (X[i] < Y[i])
target: |
  @T.prim_func
  def f(X: T.Buffer((4,), "float32"), Y: T.Buffer((4,), "float32"), R: T.Buffer((4,), "bool")):
      for i in range(4):
          R[i] = Y[i] <= X[i]
