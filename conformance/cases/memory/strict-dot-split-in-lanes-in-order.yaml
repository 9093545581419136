version: 1
says: >-
  The products are formed in lanes, but taken off one scalar in the original order.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(ptr %u, ptr %v) {
  entry:
    br label %body
  body:
    %k = phi i64 [ 0, %entry ], [ %k1, %body ]
    %left = phi float [ 0.0, %entry ], [ %left1, %body ]
    %uk = getelementptr inbounds float, ptr %u, i64 %k
    %vk = getelementptr inbounds float, ptr %v, i64 %k
    %x = load float, ptr %uk, align 4
    %y = load float, ptr %vk, align 4
    %term = fmul float %x, %y
    %left1 = fsub float %left, %term
    %k1 = add nuw nsw i64 %k, 1
    %stop = icmp eq i64 %k1, 4
    br i1 %stop, label %out, label %body
  out:
    ret float %left1
  }
target: |
  define float @f(ptr %u, ptr %v) {
  entry:
    br label %body
  body:
    %k = phi i64 [ 0, %entry ], [ %k1, %body ]
    %left = phi float [ 0.0, %entry ], [ %left1, %body ]
    %uk = getelementptr inbounds float, ptr %u, i64 %k
    %vk = getelementptr inbounds float, ptr %v, i64 %k
    %x = load <2 x float>, ptr %uk, align 4
    %y = load <2 x float>, ptr %vk, align 4
    %term = fmul <2 x float> %x, %y
    %minus = fneg <2 x float> %term
    %left1 = call float @llvm.vector.reduce.fadd.v2f32(float %left, <2 x float> %minus)
    %k1 = add nuw nsw i64 %k, 2
    %stop = icmp eq i64 %k1, 4
    br i1 %stop, label %out, label %body
  out:
    ret float %left1
  }
