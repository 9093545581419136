# EXPECT: invalid|unsupported
# Both loops have one variable, so only the diagonal is written.
from tvm.script import tir as T


@T.prim_func
def src_sametag(B: T.Buffer((32, 32), "int32")):
    for i, j in T.grid(32, 32):
        B[i, j] = i


@T.prim_func
def tgt_sametag(B: T.Buffer((32, 32), "int32")):
    for i in T.thread_binding(32, thread="threadIdx.x"):
        for j in T.thread_binding(32, thread="threadIdx.x"):
            B[i, j] = i


@T.prim_func
def src_sametag2(B: T.Buffer((32, 32), "int32")):
    for i, j in T.grid(32, 32):
        B[i, j] = 1


@T.prim_func
def tgt_sametag2(B: T.Buffer((32, 32), "int32")):
    for i in T.thread_binding(32, thread="threadIdx.x"):
        for j in T.thread_binding(32, thread="threadIdx.x"):
            B[i, j] = 1
