version: 1
says: Bits set in x stay set.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1"]
    shows: >-
      the target gives 0; the source allows negative values, such as -1 (may differ at each
      use), positive values, such as 1 (may differ at each use)
source: |
  define i32 @f(i32 noundef %x) {
    %r = or i32 %x, undef
    ret i32 %r
  }
target: |
  define i32 @f(i32 noundef %x) {
    ret i32 undef
  }
