version: 1
says: A maximum does not depend on the order.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(ptr %a, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %acc = phi float [ 0xFFF0000000000000, %entry ], [ %big, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %big = call float @llvm.maximum.f32(float %acc, float %x)
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    %r = phi float [ 0xFFF0000000000000, %entry ], [ %big, %loop ]
    ret float %r
  }
target: |
  define float @f(ptr %a, i64 noundef %n) {
  entry:
    %whole = and i64 %n, -4
    %few = icmp ult i64 %n, 4
    br i1 %few, label %rest, label %wide
  wide:
    %j = phi i64 [ 0, %entry ], [ %j.next, %wide ]
    %vacc = phi <4 x float> [ splat (float 0xFFF0000000000000), %entry ], [ %vbig, %wide ]
    %vp = getelementptr inbounds float, ptr %a, i64 %j
    %vx = load <4 x float>, ptr %vp, align 4
    %vbig = call <4 x float> @llvm.maximum.v4f32(<4 x float> %vacc, <4 x float> %vx)
    %j.next = add nuw i64 %j, 4
    %again = icmp ult i64 %j.next, %whole
    br i1 %again, label %wide, label %middle
  middle:
    %part = call float @llvm.vector.reduce.fmaximum.v4f32(<4 x float> %vbig)
    br label %rest
  rest:
    %from = phi i64 [ 0, %entry ], [ %whole, %middle ]
    %so.far = phi float [ 0xFFF0000000000000, %entry ], [ %part, %middle ]
    %none = icmp eq i64 %from, %n
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ %from, %rest ], [ %next, %loop ]
    %acc = phi float [ %so.far, %rest ], [ %big, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %big = call float @llvm.maximum.f32(float %acc, float %x)
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    %r = phi float [ %so.far, %rest ], [ %big, %loop ]
    ret float %r
  }
