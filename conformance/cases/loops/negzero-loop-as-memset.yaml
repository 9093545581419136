version: 1
says: A memset cannot store -0.0, which is not all zero bytes.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1]", "1"]
source: |
  define void @f(ptr %b, i64 noundef range(i64 0, 1000000000) %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %q = getelementptr inbounds float, ptr %b, i64 %i
    store float -0.0, ptr %q
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
target: |
  define void @f(ptr %b, i64 noundef range(i64 0, 1000000000) %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %fill
  fill:
    %size = shl i64 %n, 2
    call void @llvm.memset.p0.i64(ptr align 4 %b, i8 0, i64 %size, i1 false)
    br label %exit
  exit:
    ret void
  }
  declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
