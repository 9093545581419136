version: 1
says: >-
  Here the second word is the low one.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0"]
source: |
  target datalayout = "E"
  define i32 @f(double %x) {
    %a = alloca double
    store double %x, ptr %a
    %h = getelementptr inbounds i8, ptr %a, i64 4
    %r = load i32, ptr %h
    ret i32 %r
  }
target: |
  target datalayout = "E"
  define i32 @f(double %x) {
    %b = bitcast double %x to i64
    %s = lshr i64 %b, 32
    %r = trunc i64 %s to i32
    ret i32 %r
  }
