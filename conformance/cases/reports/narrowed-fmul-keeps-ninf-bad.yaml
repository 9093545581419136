version: 1
says: A product that is finite in float can overflow in half, where ninf turns it into poison.
report: https://github.com/llvm/llvm-project/pull/202489
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["100.0", "1000.0"]
    shows: the target gives poison; the source allows inf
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
    %out = fmul ninf half %p, %q
    ret half %out
  }
