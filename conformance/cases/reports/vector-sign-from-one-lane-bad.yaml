version: 1
says: The source reads one sign bit for the whole vector, and copysign reads one for each lane.
report: https://github.com/llvm/llvm-project/pull/76343
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<1.0, -1.0>"]
    shows: the target gives <2.0, -2.0>; the source allows <-2.0, -2.0>
source: |
  define <2 x float> @f(<2 x float> %v) {
    %raw = bitcast <2 x float> %v to i64
    %minus = icmp slt i64 %raw, 0
    %out = select i1 %minus, <2 x float> <float -2.0, float -2.0>, <2 x float> <float 2.0, float 2.0>
    ret <2 x float> %out
  }
target: |
  define <2 x float> @f(<2 x float> %v) {
    %out = call <2 x float> @llvm.copysign.v2f32(<2 x float> <float 2.0, float 2.0>, <2 x float> %v)
    ret <2 x float> %out
  }
  declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>)
