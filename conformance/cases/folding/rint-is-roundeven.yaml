version: 1
says: The same in the default environment.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double noundef %x) {
    %r = call double @llvm.rint.f64(double %x)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %r = call double @llvm.roundeven.f64(double %x)
    ret double %r
  }
