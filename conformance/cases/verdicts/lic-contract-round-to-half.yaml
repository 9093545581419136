version: 1
says: >-
  contract may drop a rounding, not coarsen it. x=1000, y=100: src 100000, tgt +inf.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2.322272328232847", "2.9033016818133683"]
source: |
  define float @f(double noundef %x, double noundef %y) {
    %m = fmul contract double %x, %y
    %r = fptrunc contract double %m to float
    ret float %r
  }
target: |
  define float @f(double noundef %x, double noundef %y) {
    %m = fmul contract double %x, %y
    %h = fptrunc contract double %m to half
    %r = fpext half %h to float
    ret float %r
  }
