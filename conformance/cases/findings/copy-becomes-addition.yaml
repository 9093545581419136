version: 1
says: >-
  A lane that was only copied has -0.0 added to it, which quiets a signalling NaN.
made_by: opt 22.1.8 -passes=slp-vectorizer
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[0, 0, 0, 0]", "float[snan, 0, 0, 0]"]
source: |
  target triple = "x86_64-unknown-linux-gnu"
  define void @f(ptr noalias %out, ptr noalias %in) {
    %x = load float, ptr %in
    store float %x, ptr %out
    %i = getelementptr inbounds float, ptr %in, i64 1
    %y = load float, ptr %i
    %s = fadd float %y, 1.0
    %o = getelementptr inbounds float, ptr %out, i64 1
    store float %s, ptr %o
    %i2 = getelementptr inbounds float, ptr %in, i64 2
    %y2 = load float, ptr %i2
    %s2 = fadd float %y2, 2.0
    %o2 = getelementptr inbounds float, ptr %out, i64 2
    store float %s2, ptr %o2
    %i3 = getelementptr inbounds float, ptr %in, i64 3
    %y3 = load float, ptr %i3
    %s3 = fadd float %y3, 3.0
    %o3 = getelementptr inbounds float, ptr %out, i64 3
    store float %s3, ptr %o3
    ret void
  }
target: |
  target triple = "x86_64-unknown-linux-gnu"
  define void @f(ptr noalias %out, ptr noalias %in) {
    %1 = load <4 x float>, ptr %in, align 4
    %2 = fadd <4 x float> %1, <float -0.000000e+00, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00>
    store <4 x float> %2, ptr %out, align 4
    ret void
  }
