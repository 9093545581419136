# EXPECT: valid|unsupported
# T.init runs first in its block, and sees all its axes, wherever it is written.
from tvm.script import tir as T


@T.prim_func
def src_initlate2(A: T.Buffer((100,), "int32"), B: T.Buffer((1,), "int32")):
    for k in range(100):
        with T.block("b"):
            v = T.axis.reduce(100, k)
            B[0] = T.max(B[0], A[v])
            with T.init():
                B[0] = 0


@T.prim_func
def tgt_initlate2(A: T.Buffer((100,), "int32"), B: T.Buffer((1,), "int32")):
    for k in range(100):
        with T.block("b"):
            v = T.axis.reduce(100, k)
            with T.init():
                B[0] = 0
            B[0] = T.max(B[0], A[v])


@T.prim_func
def src_axislate(A: T.Buffer((100,), "int32"), B: T.Buffer((1,), "int32")):
    for k in range(100):
        with T.block("b"):
            with T.init():
                B[0] = 0
            v = T.axis.reduce(100, k)
            B[0] = T.max(B[0], A[v])


@T.prim_func
def tgt_axislate(A: T.Buffer((100,), "int32"), B: T.Buffer((1,), "int32")):
    for k in range(100):
        with T.block("b"):
            v = T.axis.reduce(100, k)
            with T.init():
                B[0] = 0
            B[0] = T.max(B[0], A[v])
