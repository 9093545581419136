version: 1
says: Integer addition reaches every value.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i32 @f(i32 noundef %x) {
    %r = add i32 %x, undef
    ret i32 %r
  }
target: |
  define i32 @f(i32 noundef %x) {
    ret i32 undef
  }
