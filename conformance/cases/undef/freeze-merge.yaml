version: 1
says: Merging two freezes only removes behaviours.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i32 @f() {
    %a = freeze i32 poison
    %b = freeze i32 poison
    %r = xor i32 %a, %b
    ret i32 %r
  }
target: |
  define i32 @f() {
    %a = freeze i32 poison
    %r = xor i32 %a, %a
    ret i32 %r
  }
