version: 1
says: >-
  The widening comes last, and may set the sign of a NaN that fabs had cleared.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan"]
source: |
  declare void @use(double)
  define float @f(float %x) {
    %wide = fpext float %x to double
    %size = call double @llvm.fabs.f64(double %wide)
    call void @use(double %size)
    %r = fptrunc double %size to float
    ret float %r
  }
target: |
  declare void @use(double)
  define float @f(float %x) {
    %1 = call float @llvm.fabs.f32(float %x)
    %size = fpext float %1 to double
    call void @use(double %size)
    ret float %1
  }
