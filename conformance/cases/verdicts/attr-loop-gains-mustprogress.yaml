version: 1
says: >-
  x=+inf: the source loops for ever; under mustprogress that is UB.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
source: |
  define float @f(float noundef %x) {
  entry:
    br label %l
  l:
    %v = phi float [ %x, %entry ], [ %n, %l ]
    %n = fmul float %v, 0.5
    %c = fcmp ugt float %n, 1.0
    br i1 %c, label %l, label %e
  e:
    ret float %n
  }
target: |
  define float @f(float noundef %x) mustprogress {
  entry:
    br label %l
  l:
    %v = phi float [ %x, %entry ], [ %n, %l ]
    %n = fmul float %v, 0.5
    %c = fcmp ugt float %n, 1.0
    br i1 %c, label %l, label %e
  e:
    ret float %n
  }
