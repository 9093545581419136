version: 1
says: >-
  Once the widening has quieted a NaN, as the call can see, narrowing cannot bring the signalling
  one back. Where a NaN result may be any NaN, it can.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: valid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["snan(0x1)"]
source: |
  declare void @use(float)
  define half @f(half %x) {
    %wide = fpext half %x to float
    call void @use(float %wide)
    %r = fptrunc float %wide to half
    ret half %r
  }
target: |
  declare void @use(float)
  define half @f(half %x) {
    %wide = fpext half %x to float
    call void @use(float %wide)
    ret half %x
  }
