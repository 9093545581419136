version: 1
says: >-
  The arrays cannot overlap.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define void @f(ptr noalias %out, ptr %in) {
    %a = load double, ptr %in
    %s = fmul double %a, 3.0
    store double %s, ptr %out
    %in1 = getelementptr inbounds double, ptr %in, i64 1
    %out1 = getelementptr inbounds double, ptr %out, i64 1
    %b = load double, ptr %in1
    %t = fmul double %b, 5.0
    store double %t, ptr %out1
    ret void
  }
target: |
  define void @f(ptr noalias %out, ptr %in) {
    %v = load <2 x double>, ptr %in, align 8
    %m = fmul <2 x double> %v, <double 3.0, double 5.0>
    store <2 x double> %m, ptr %out, align 8
    ret void
  }
