version: 1
says: Branching on the result is defined only if it is one fixed value.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: valid}
  - {policies: {flag-violation: unspecified}, verdict: invalid}
  - {policies: {flag-violation: undef, branch-undef: either}, verdict: invalid}
witnesses:
  - args: []
    shows: under llvm-2018, the target gives undefined behaviour; the source allows true, false
source: |
  define i1 @f() {
    %y = fadd nnan float 0x7FF8000000000000, 1.0
    %c = fcmp olt float %y, 0.0
    br i1 %c, label %a, label %b
  a:
    ret i1 true
  b:
    ret i1 false
  }
target: |
  define i1 @f() {
    unreachable
  }
