version: 1
says: Two freezes may disagree.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 1; the source allows 0
source: |
  define i32 @f() {
    %a = freeze i32 poison
    %r = xor i32 %a, %a
    ret i32 %r
  }
target: |
  define i32 @f() {
    %a = freeze i32 poison
    %b = freeze i32 poison
    %r = xor i32 %a, %b
    ret i32 %r
  }
