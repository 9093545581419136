version: 1
says: >-
  A small copy becomes a load and a store of an integer. By LangRef one poison byte then spreads to all.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {copied-poison: spreads}, verdict: invalid}
witnesses:
  - args: ["float[0, 0]", "float[1, poison]"]
source: |
  define void @f(ptr %to, ptr %from) {
    call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
    ret void
  }
target: |
  define void @f(ptr %to, ptr %from) {
    %bytes = load i64, ptr %from, align 1
    store i64 %bytes, ptr %to, align 1
    ret void
  }
