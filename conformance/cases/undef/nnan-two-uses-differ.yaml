version: 1
says: With x = NaN, both uses of an unspecified value agree.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: valid}
  - {policies: {flag-violation: unspecified}, verdict: invalid}
witnesses:
  - args: ["snan(0x2)"]
    shows: under llvm-2018, the target gives 1; the source allows 0
source: |
  define i32 @f(float noundef %x) {
    %y = fdiv nnan float %x, undef
    %a = bitcast float %y to i32
    %b = bitcast float %y to i32
    %r = xor i32 %a, %b
    ret i32 %r
  }
target: |
  define i32 @f(float noundef %x) {
    ret i32 1
  }
