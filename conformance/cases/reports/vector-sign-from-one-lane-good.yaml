version: 1
says: The sign test is made lane by lane.
report: https://github.com/llvm/llvm-project/pull/76343
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define <2 x float> @f(<2 x float> %v) {
    %raw = bitcast <2 x float> %v to <2 x i32>
    %minus = icmp slt <2 x i32> %raw, zeroinitializer
    %out = select <2 x i1> %minus, <2 x float> <float -2.0, float -2.0>, <2 x float> <float 2.0, float 2.0>
    ret <2 x float> %out
  }
target: |
  define <2 x float> @f(<2 x float> %v) {
    %out = call <2 x float> @llvm.copysign.v2f32(<2 x float> <float 2.0, float 2.0>, <2 x float> %v)
    ret <2 x float> %out
  }
  declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>)
