version: 1
says: A remainder is exact, so it can be taken directly in bfloat.
report: https://github.com/llvm/llvm-project/pull/82493
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define bfloat @f(bfloat %v) {
    %wide = fpext bfloat %v to float
    %rest = frem float %wide, 3.0
    %out = fptrunc float %rest to bfloat
    ret bfloat %out
  }
target: |
  define bfloat @f(bfloat %v) {
    %out = frem bfloat %v, 3.0
    ret bfloat %out
  }
