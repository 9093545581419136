version: 1
says: One reciprocal serves every trip.
language: llvm
undef_inputs: false
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define void @f(ptr noalias %b, ptr %a, float noundef %d, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %y = fdiv arcp float %x, %d
    %q = getelementptr inbounds float, ptr %b, i64 %i
    store float %y, ptr %q
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
target: |
  define void @f(ptr noalias %b, ptr %a, float noundef %d, i64 noundef %n) {
  entry:
    %inverse = fdiv arcp float 1.0, %d
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %y = fmul arcp float %x, %inverse
    %q = getelementptr inbounds float, ptr %b, i64 %i
    store float %y, ptr %q
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
