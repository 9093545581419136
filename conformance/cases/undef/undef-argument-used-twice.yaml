version: 1
says: An undef argument may differ between its two uses.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: valid}
variants:
  - {undef_inputs: false, verdict: valid}
witnesses:
  - args: ["undef"]
    shows: the target gives 1.0; the source allows 0.0
source: |
  define float @f(float %x) {
    %r = fmul float %x, 0.0
    %c = fcmp oeq float %r, 0.0
    %s = select i1 %c, float 0.0, float 0.0
    ret float %s
  }
target: |
  define float @f(float %x) {
    %c = fcmp une float %x, %x
    %n = fcmp ord float %x, 0.0
    %b = and i1 %c, %n
    %s = select i1 %b, float 1.0, float 0.0
    ret float %s
  }
