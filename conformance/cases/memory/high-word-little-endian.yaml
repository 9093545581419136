version: 1
says: >-
  The second word holds the sign and exponent.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  target datalayout = "e"
  define i32 @f(double %x) {
    %a = alloca double
    store double %x, ptr %a
    %h = getelementptr inbounds i8, ptr %a, i64 4
    %r = load i32, ptr %h
    ret i32 %r
  }
target: |
  target datalayout = "e"
  define i32 @f(double %x) {
    %b = bitcast double %x to i64
    %s = lshr i64 %b, 32
    %r = trunc i64 %s to i32
    ret i32 %r
  }
