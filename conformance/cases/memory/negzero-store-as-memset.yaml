version: 1
says: >-
  -0.0 has its sign bit set.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["double[1]"]
source: |
  define void @f(ptr %p) {
    store double -0.0, ptr %p, align 8
    ret void
  }
target: |
  define void @f(ptr %p) {
    call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 8, i1 false)
    ret void
  }
