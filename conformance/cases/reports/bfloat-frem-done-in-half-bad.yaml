version: 1
says: >-
  The remainder is narrowed to the other 16-bit format, which reads the bits as a different
  number.
report: https://github.com/llvm/llvm-project/pull/82493
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["3.0"]
    shows: the target gives 3.0; the source allows 0.0
source: |
  define bfloat @f(bfloat %v) {
    %wide = fpext bfloat %v to float
    %rest = frem float %wide, 3.0
    %out = fptrunc float %rest to bfloat
    ret bfloat %out
  }
target: |
  define bfloat @f(bfloat %v) {
    %as = bitcast bfloat %v to half
    %rest = frem half %as, 3.0
    %out = bitcast half %rest to bfloat
    ret bfloat %out
  }
