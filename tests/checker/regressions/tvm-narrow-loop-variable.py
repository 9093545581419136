# EXPECT: invalid|unsupported
# The variable has its bound's type, in which it wraps or shifts otherwise.
from tvm.script import tir as T


@T.prim_func
def src_i8loop(B: T.Buffer((100,), "int32")):
    for i in T.serial(T.int8(100)):
        B[i] = T.Cast("int32", i + i)


@T.prim_func
def tgt_i8loop(B: T.Buffer((100,), "int32")):
    for i in range(100):
        B[i] = i + i


@T.prim_func
def src_u32loop(B: T.Buffer((100,), "int32")):
    for i in T.serial(T.uint32(0), T.uint32(100)):
        B[i] = T.Cast("int32", T.shift_right(T.bitwise_not(i), 4))


@T.prim_func
def tgt_u32loop(B: T.Buffer((100,), "int32")):
    for i in range(100):
        B[i] = T.shift_right(T.bitwise_not(i), 4)
