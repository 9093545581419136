version: 1
says: One lane starts at 1.0.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1, 1, 1, 1]", "4"]
source: |
  define float @f(ptr %a, i64 noundef %n) {
  entry:
    %none = icmp eq i64 %n, 0
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    %acc = phi float [ -0.0, %entry ], [ %sum, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %sum = fadd reassoc float %acc, %x
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    %r = phi float [ -0.0, %entry ], [ %sum, %loop ]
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
    %vacc = phi <4 x float> [ <float -0.0, float -0.0, float -0.0, float 1.0>, %entry ], [ %vsum, %wide ]
    %vp = getelementptr inbounds float, ptr %a, i64 %j
    %vx = load <4 x float>, ptr %vp, align 4
    %vsum = fadd reassoc <4 x float> %vacc, %vx
    %j.next = add nuw i64 %j, 4
    %again = icmp ult i64 %j.next, %whole
    br i1 %again, label %wide, label %middle
  middle:
    %part = call reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %vsum)
    br label %rest
  rest:
    %from = phi i64 [ 0, %entry ], [ %whole, %middle ]
    %so.far = phi float [ -0.0, %entry ], [ %part, %middle ]
    %none = icmp eq i64 %from, %n
    br i1 %none, label %exit, label %loop
  loop:
    %i = phi i64 [ %from, %rest ], [ %next, %loop ]
    %acc = phi float [ %so.far, %rest ], [ %sum, %loop ]
    %p = getelementptr inbounds float, ptr %a, i64 %i
    %x = load float, ptr %p
    %sum = fadd reassoc float %acc, %x
    %next = add nuw i64 %i, 1
    %more = icmp ult i64 %next, %n
    br i1 %more, label %loop, label %exit
  exit:
    %r = phi float [ %so.far, %rest ], [ %sum, %loop ]
    ret float %r
  }
  declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
