version: 1
says: If the total lies in the buffer, a later trip reads an earlier sum.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1, 2] + 4", "%t - 4", "2"]
source: |
  define void @f(ptr %t, ptr %a, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %acc = load float, ptr %t
    %sum = fadd float %acc, %x
    store float %sum, ptr %t
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
target: |
  define void @f(ptr %t, ptr %a, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %first
  first:
    %start = load float, ptr %t
    br label %loop
  loop:
    %i = phi i64 [ 0, %first ], [ %next, %loop ]
    %acc = phi float [ %start, %first ], [ %sum, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %sum = fadd float %acc, %x
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %last
  last:
    store float %sum, ptr %t
    br label %exit
  exit:
    ret void
  }
