version: 1
says: With b one element after a, each store feeds the next load.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1, 1, 1, 1, 1] + 4", "%b - 4", "4"]
source: |
  define void @f(ptr %b, ptr %a, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %y = fmul float %x, 3.0
    %q = getelementptr inbounds float, ptr %b, i64 %i
    store float %y, ptr %q
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
target: |
  define void @f(ptr %b, ptr %a, i64 noundef %n) {
  entry:
    %whole = and i64 %n, -4
    %few = icmp ult i64 %n, 4
    br i1 %few, label %rest, label %wide
  wide:
    %j = phi i64 [ 0, %entry ], [ %j.next, %wide ]
    %vp = getelementptr inbounds float, ptr %a, i64 %j
    %vx = load <4 x float>, ptr %vp, align 4
    %vy = fmul <4 x float> %vx, splat (float 3.0)
    %vq = getelementptr inbounds float, ptr %b, i64 %j
    store <4 x float> %vy, ptr %vq, align 4
    %j.next = add nuw i64 %j, 4
    %again = icmp ult i64 %j.next, %whole
    br i1 %again, label %wide, label %middle
  middle:
    br label %rest
  rest:
    %from = phi i64 [ 0, %entry ], [ %whole, %middle ]
    %none = icmp eq i64 %from, %n
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ %from, %rest ], [ %next, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %y = fmul float %x, 3.0
    %q = getelementptr inbounds float, ptr %b, i64 %i
    store float %y, ptr %q
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    ret void
  }
