version: 1
says: >-
  speculatable promises no UB, but y=0 divides by zero.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0", "0"]
source: |
  define i32 @f(i32 noundef %x, i32 noundef %y) {
    %r = udiv i32 %x, %y
    ret i32 %r
  }
target: |
  define i32 @f(i32 noundef %x, i32 noundef %y) speculatable {
    %r = udiv i32 %x, %y
    ret i32 %r
  }
