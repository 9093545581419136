version: 1
says: The float product of two halves is exact, so narrowing without ninf rounds the same way.
report: https://github.com/llvm/llvm-project/pull/202489
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %p, half %q) {
    %wp = fpext half %p to float
    %wq = fpext half %q to float
    %prod = fmul ninf float %wp, %wq
    %out = fptrunc float %prod to half
    ret half %out
  }
target: |
  define half @f(half %p, half %q) {
    %out = fmul half %p, %q
    ret half %out
  }
