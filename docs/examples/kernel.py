# ruff: noqa: F821
# TVMScript, which fpsem reads and never runs. The rewrite is right: 1/4 is exact.
@T.prim_func
def src(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
    for i in range(8):
        B[i] = A[i] / T.float32(4)


@T.prim_func
def tgt(A: T.Buffer((8,), "float32"), B: T.Buffer((8,), "float32")):
    for i in range(8):
        B[i] = A[i] * T.float32(0.25)
