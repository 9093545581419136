version: 1
says: >-
  The double result is finite, and the fptrunc, which has no ninf, makes it infinite. The narrowed
  call keeps ninf, so it gives poison there.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
witnesses:
  - args: ["100.0"]
source: |
  declare double @expm1(double)
  define float @f(float %x) {
    %wide = fpext float %x to double
    %call = call fast double @expm1(double %wide)
    %r = fptrunc double %call to float
    ret float %r
  }
target: |
  declare float @expm1f(float)
  define float @f(float %x) {
    %r = call fast float @expm1f(float %x)
    ret float %r
  }
