define: linalg_cast
summary: A scalar converted to a type, as a named op converts its operands.
source: MLIR 22, LinalgEnums.td, TypeFn
parameters: [x, U, how]
let:
  F: type_of(x)
  sign: '"u" if how == "cast_unsigned" else "s"'
cases:
  F == U: x
  is_float(F) and is_float(U) and width(F) == width(U): not_modelled("a cast between floats of one width")
  is_float(F) and is_float(U): apply_as(U, "arith.extf" if width(F) < width(U) else "arith.truncf", x)
  is_float(F): apply_as(U, "arith.fpto" + sign + "i", x)
  is_float(U): apply_as(U, "arith." + sign + "itofp", x)
  width(F) < width(U): apply_as(U, "arith.ext" + sign + "i", x)
  otherwise: apply_as(U, "arith.trunci", x)
---
define: linalg_function
summary: One of the functions from which the named ops are built, on scalars of one type.
source: MLIR 22, LinalgEnums.td, UnaryFn, BinaryFn and TernaryFn
parameters: [name, inputs]
let: {F: "type_of(inputs[-1])"}
cases:
  name == "select": apply_as(F, "arith.select", *inputs)
  name == "square": apply("arith.mulf", inputs[0], inputs[0])
  name == "reciprocal": apply("arith.divf", constant(F, 1), inputs[0])
  name == "negf": apply("arith.negf", *inputs)
  name == "abs": apply("math.absf", *inputs)
  len(inputs) == 1 or name == "powf": apply("math." + name, *inputs)
  F == i1 and name in ["add", "mul"]: apply("arith.ori" if name == "add" else "arith.andi", *inputs)
  name in ["add", "sub", "mul"]: apply("arith." + name + ("f" if is_float(F) else "i"), *inputs)
  is_float(F): apply("arith.divf" if name == "div" else "arith." + name[0] + name[1] + name[2] + "imumf", *inputs)
  otherwise: apply("arith." + name[0] + name[1] + name[2] + ("ui" if "unsigned" in name else "si"), *inputs)
---
define: linalg_pointwise
summary: The result of a named op that applies a function at each position.
parameters: [ins, out, compute]
is: >-
  structured(ins, [out], [same_position if is_tensor(each) else lambda i: [] for each in ins + [out]], len(sizes(out)),
             lambda i, elements: [compute(elements[:-1])])
---
define: linalg_multiply_add
summary: >-
  The body of a contraction. It takes two factors, any zero points to subtract from them, and the
  total, to whose type it converts the rest.
parameters: [i, elements]
let:
  total: elements[-1]
  inputs: '[linalg_cast(x, type_of(total), attribute("cast", "cast_signed")) for x in elements[:-1]]'
  factors: 'inputs if len(inputs) == 2 else [linalg_function("sub", [inputs[n], inputs[n + 2]]) for n in range(2)]'
is: '[linalg_function("add", [total, linalg_function("mul", factors)])]'
---
define: letters
summary: The letters of a word, as a list.
parameters: [word]
is: "[word[n] for n in range(len(word))]"
---
define: lettered
summary: The map that takes loops, named by letters, to the axes that have the letters of a layout.
parameters: [loops, layout]
is: "lambda i: [i[place_in(loops, letter)] for letter in letters(layout)]"
---
define: linalg_windowed
summary: >-
  A convolution or a pooling, from the layouts of its input, window and output. The loops are the axes of
  the output and then the other axes of the window. D, H and W move within the window, along d, h and w.
parameters: [ins, out, layouts, body]
let:
  loops: distinct(letters(layouts[2]) + letters(layouts[1]))
  spatial: '[letter for letter in letters("dhw") if letter in layouts[0]]'
  steps: "lambda given: [1] * len(spatial) if len(given) == 0 else given"
  moved: >-
    lambda i, letter:
      i[place_in(loops, letter)] * steps(attribute("strides"))[place_in(spatial, letter)] +
      i[place_in(loops, "DHW"[place_in(letters("dhw"), letter)])] * steps(attribute("dilations"))[place_in(spatial, letter)]
is: >-
  structured(ins, [out], [
    lambda i: [moved(i, letter) if letter in spatial else i[place_in(loops, letter)] for letter in letters(layouts[0])],
    lettered(loops, layouts[1]), *[lambda i: []] * (len(ins) - 2), lettered(loops, layouts[2])], len(loops), body)
---
family: linalg-copies
tensor_op: linalg.$name
summary: $summary, converted to the output's type.
source: MLIR 22, LinalgNamedStructuredOps.yaml, $name
operands: {input: value, out: value}
attributes:
  cast: {values: [cast_signed, cast_unsigned], default: cast_signed}
rules:
  - id: linalg.$name.elements
    says: The output gives only its sizes.
    gives: "linalg_pointwise([input], out, lambda inputs: linalg_cast(inputs[0], type_of(out), cast))"
members:
  fill:
    $summary: One value at every position
    examples:
      - {mlir: "linalg.fill ins(%a : f32) outs(%b : tensor<2xf32>) -> tensor<2xf32>", args: [f32 3, "tensor<2xf32> 0"], gives: "[3, 3]"}
  copy:
    $summary: The elements of a tensor
    examples:
      - {mlir: "linalg.copy ins(%a : tensor<1xi8>) outs(%b : tensor<1xf32>) -> tensor<1xf32>", args: ["tensor<1xi8> [-1]", "tensor<1xf32> 0"], gives: "[-1]"}
---
family: linalg-pointwise
tensor_op: linalg.$name
summary: The function `$function` at each position.
source: MLIR 22, LinalgNamedStructuredOps.yaml, $name
$function: $name
$type: f32
operands: {"*ins": value, out: value}
rules:
  - id: linalg.$name.each
    says: All the operands must have the same sizes.
    gives: "linalg_pointwise(ins, out, lambda inputs: linalg_function(\"$function\", inputs))"
members:
  unary:
    examples:
      - {mlir: "linalg.$name ins(%a : tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>", args: [tensor<f32> $a], gives: $gives}
    members:
      exp: {$a: 0, $gives: 1}
      log: {$a: 1, $gives: 0}
      abs: {$a: -2, $gives: 2}
      ceil: {$a: 1.5, $gives: 2}
      floor: {$a: 1.5, $gives: 1}
      negf: {$a: 1, $gives: -1}
      reciprocal: {$a: 4, $gives: 0.25}
      round: {$a: 2.5, $gives: 3}
      sqrt: {$a: 4, $gives: 2}
      rsqrt: {$a: 4, $gives: 0.5}
      square: {$a: 3, $gives: 9}
      tanh: {$a: 0, $gives: 0}
      erf: {$a: 0, $gives: 0}
  binary:
    examples:
      - mlir: "linalg.$name ins(%a, %b : tensor<$type>, tensor<$type>) outs(%a : tensor<$type>) -> tensor<$type>"
        args: [tensor<$type> 6, tensor<$type> -2]
        gives: $gives
    members:
      add: {$gives: 4}
      sub: {$gives: 8}
      mul: {$gives: -12}
      div: {$gives: -3}
      div_unsigned: {$type: i8, $gives: 0}
      max: {$gives: 6}
      min: {$type: i8, $gives: -2}
  powf:
    examples:
      - {mlir: "linalg.powf ins(%a, %b : tensor<f32>, tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>", args: [tensor<f32> 3, tensor<f32> 0], gives: 1}
  select:
    examples:
      - mlir: "linalg.select ins(%a, %b, %c : tensor<i1>, tensor<i8>, tensor<i8>) outs(%b : tensor<i8>) -> tensor<i8>"
        args: [tensor<i1> false, tensor<i8> 1, tensor<i8> 2]
        gives: 2
---
tensor_op: linalg.elementwise
summary: The function that `kind` names, at each position. Maps may transpose or broadcast the operands.
source: MLIR 22, LinalgStructuredOps.td, linalg.elementwise
operands: {"*ins": value, out: value}
attributes:
  kind:
    values: [
      exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf,
      add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf, select]
  maps: {type: maps, default: []}
  loops: {type: integer, default: 0}
rules:
  - id: linalg.elementwise.each
    says: Without maps, all the operands must have the same sizes.
    gives: >-
      structured(ins, [out], maps if len(maps) > 0 else [same_position] * (len(ins) + 1), len(sizes(out)),
                 lambda i, elements: [linalg_function(kind, elements[:-1])])
examples:
  - mlir: >-
      linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%a, %b : tensor<i8>, tensor<i8>)
      outs(%a : tensor<i8>) -> tensor<i8>
    args: [tensor<i8> 1, tensor<i8> -1]
    gives: -1
---
family: linalg-contractions
tensor_op: linalg.$name
summary: Adds the products of a tensor `$left` and a tensor `$right` into a tensor `$out`.
source: MLIR 22, LinalgStructuredOps.td and LinalgNamedStructuredOps.yaml, $name
$points: ""
$point_types: ""
operands: {"*ins": value, out: value}
attributes:
  cast: {values: [cast_signed, cast_unsigned], default: cast_signed}
  maps: {type: maps, default: []}
  loops: {type: integer, default: 0}
let:
  names: distinct(letters("$out") + letters("$left"))
rules:
  - id: linalg.$name.products
    says: Each product is rounded and added to the total, in order. Maps, if there are any, replace the layouts.
    gives: >-
      structured(ins, [out], maps, loops, linalg_multiply_add) if len(maps) > 0 else
      structured(ins, [out], [lettered(names, "$left"), lettered(names, "$right"), *[lambda i: []] * (len(ins) - 2), lettered(names, "$out")],
                 len(names), linalg_multiply_add)
examples:
  - mlir: "linalg.$name ins(%a, %b$points : tensor<$a>, tensor<$b>$point_types) outs(%c : tensor<$c>) -> tensor<$c>"
    args: [tensor<$a> 2, tensor<$b> 3, tensor<$c> 1, i8 1]
    gives: $gives
members:
  matmul: {$left: mk, $right: kn, $out: "mn", $a: 1x2xi8, $b: 2x1xi8, $c: 1x1xf32, $gives: 13}
  matmul_transpose_a: {$left: km, $right: kn, $out: "mn", $a: 2x1xi8, $b: 2x1xi8, $c: 1x1xf32, $gives: 13}
  matmul_transpose_b: {$left: mk, $right: nk, $out: "mn", $a: 1x2xi8, $b: 1x2xi8, $c: 1x1xf32, $gives: 13}
  quantized_matmul: {$left: mk, $right: kn, $out: "mn", $a: 1x2xi8, $b: 2x1xi8, $c: 1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  batch_matmul: {$left: bmk, $right: bkn, $out: "bmn", $a: 1x1x2xi8, $b: 1x2x1xi8, $c: 1x1x1xf32, $gives: 13}
  batch_matmul_transpose_a: {$left: bkm, $right: bkn, $out: "bmn", $a: 1x2x1xi8, $b: 1x2x1xi8, $c: 1x1x1xf32, $gives: 13}
  batch_matmul_transpose_b: {$left: bmk, $right: bnk, $out: "bmn", $a: 1x1x2xi8, $b: 1x1x2xi8, $c: 1x1x1xf32, $gives: 13}
  quantized_batch_matmul: {$left: bmk, $right: bkn, $out: "bmn", $a: 1x1x2xi8, $b: 1x2x1xi8, $c: 1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  batch_reduce_matmul: {$left: bmk, $right: bkn, $out: "mn", $a: 1x1x2xi8, $b: 1x2x1xi8, $c: 1x1xf32, $gives: 13}
  mmt4d: {$left: mkpr, $right: nkqr, $out: "mnpq", $a: 1x2x1x1xi8, $b: 1x2x1x1xi8, $c: 1x1x1x1xf32, $gives: 13}
  batch_mmt4d: {$left: bmkpr, $right: bnkqr, $out: "bmnpq", $a: 1x1x2x1x1xi8, $b: 1x1x2x1x1xi8, $c: 1x1x1x1x1xf32, $gives: 13}
  matvec: {$left: mk, $right: k, $out: "m", $a: 1x2xi8, $b: 2xi8, $c: 1xf32, $gives: 13}
  vecmat: {$left: k, $right: kn, $out: "n", $a: 2xi8, $b: 2x1xi8, $c: 1xf32, $gives: 13}
  batch_matvec: {$left: bmk, $right: bk, $out: "bm", $a: 1x1x2xi8, $b: 1x2xi8, $c: 1x1xf32, $gives: 13}
  batch_vecmat: {$left: bk, $right: bkn, $out: "bn", $a: 1x2xi8, $b: 1x2x1xi8, $c: 1x1xf32, $gives: 13}
  dot: {$left: k, $right: k, $out: "", $a: 2xi8, $b: 2xi8, $c: f32, $gives: 13}
---
tensor_op: linalg.contract
summary: Adds the products of two tensors into a third, at the positions that maps give.
source: MLIR 22, LinalgStructuredOps.td, linalg.contract
operands: {left: value, right: value, out: value}
attributes:
  cast: {values: [cast_signed, cast_unsigned], default: cast_signed}
  maps: {type: maps}
  loops: {type: integer}
rules:
  - id: linalg.contract.products
    says: Each product is rounded and added to the total, in order.
    gives: structured([left, right], [out], maps, loops, linalg_multiply_add)
examples:
  - mlir: >-
      linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
      ins(%a, %a : tensor<2xi8>, tensor<2xi8>) outs(%b : tensor<i8>) -> tensor<i8>
    args: ["tensor<2xi8> [2, 3]", tensor<i8> 1]
    gives: 14
---
family: linalg-convolutions
tensor_op: linalg.$name
summary: Convolves an input `$input` with a filter `$window`, and adds that to an output `$out`.
source: MLIR 22, LinalgNamedStructuredOps.yaml, $name
$points: ""
$point_types: ""
$gives: 13
operands: {"*ins": value, out: value}
attributes:
  strides: {type: integers, default: []}
  dilations: {type: integers, default: []}
rules:
  - id: linalg.$name.products
    says: Each product is rounded and added to the total, in the order of the filter's elements.
    gives: linalg_windowed(ins, out, ["$input", "$window", "$out"], linalg_multiply_add)
examples:
  - mlir: "linalg.$name ins(%a, %b$points : tensor<$a>, tensor<$b>$point_types) outs(%c : tensor<$c>) -> tensor<$c>"
    args: [tensor<$a> 2, tensor<$b> 3, tensor<$c> 1, i8 1]
    gives: $gives
members:
  conv_1d: {$input: w, $window: W, $out: w, $a: 2xi8, $b: 2xi8, $c: 1xi32}
  conv_2d: {$input: hw, $window: HW, $out: hw, $a: 1x2xi8, $b: 1x2xi8, $c: 1x1xi32}
  conv_3d: {$input: dhw, $window: DHW, $out: dhw, $a: 1x1x2xi8, $b: 1x1x2xi8, $c: 1x1x1xi32}
  conv_1d_nwc_wcf: {$input: nwc, $window: Wcf, $out: nwf, $a: 1x2x1xi8, $b: 2x1x1xi8, $c: 1x1x1xi32}
  conv_1d_ncw_fcw: {$input: ncw, $window: fcW, $out: nfw, $a: 1x1x2xi8, $b: 1x1x2xi8, $c: 1x1x1xi32}
  conv_2d_nhwc_hwcf: {$input: nhwc, $window: HWcf, $out: nhwf, $a: 1x1x2x1xi8, $b: 1x2x1x1xi8, $c: 1x1x1x1xi32}
  conv_2d_nhwc_fhwc: {$input: nhwc, $window: fHWc, $out: nhwf, $a: 1x1x2x1xi8, $b: 1x1x2x1xi8, $c: 1x1x1x1xi32}
  conv_2d_nhwc_hwcf_q: {$input: nhwc, $window: HWcf, $out: nhwf, $a: 1x1x2x1xi8, $b: 1x2x1x1xi8, $c: 1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_2d_nhwc_fhwc_q: {$input: nhwc, $window: fHWc, $out: nhwf, $a: 1x1x2x1xi8, $b: 1x1x2x1xi8, $c: 1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_2d_nchw_fchw_q: {$input: nchw, $window: fcHW, $out: nfhw, $a: 1x1x1x2xi8, $b: 1x1x1x2xi8, $c: 1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_2d_nchw_fchw: {$input: nchw, $window: fcHW, $out: nfhw, $a: 1x1x1x2xi8, $b: 1x1x1x2xi8, $c: 1x1x1x1xi32}
  conv_2d_ngchw_fgchw: {$input: ngchw, $window: fgcHW, $out: ngfhw, $a: 1x1x1x1x2xi8, $b: 1x1x1x1x2xi8, $c: 1x1x1x1x1xi32}
  conv_2d_ngchw_gfchw: {$input: ngchw, $window: gfcHW, $out: ngfhw, $a: 1x1x1x1x2xi8, $b: 1x1x1x1x2xi8, $c: 1x1x1x1x1xi32}
  conv_2d_nhwgc_gfhwc: {$input: nhwgc, $window: gfHWc, $out: nhwgf, $a: 1x1x2x1x1xi8, $b: 1x1x1x2x1xi8, $c: 1x1x1x1x1xi32}
  conv_2d_nhwgc_gfhwc_q: {$input: nhwgc, $window: gfHWc, $out: nhwgf, $a: 1x1x2x1x1xi8, $b: 1x1x1x2x1xi8, $c: 1x1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_2d_ngchw_gfchw_q: {$input: ngchw, $window: gfcHW, $out: ngfhw, $a: 1x1x1x1x2xi8, $b: 1x1x1x1x2xi8, $c: 1x1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_3d_ndhwc_dhwcf: {$input: ndhwc, $window: DHWcf, $out: ndhwf, $a: 1x1x1x2x1xi8, $b: 1x1x2x1x1xi8, $c: 1x1x1x1x1xi32}
  conv_3d_ndhwc_dhwcf_q: {$input: ndhwc, $window: DHWcf, $out: ndhwf, $a: 1x1x1x2x1xi8, $b: 1x1x2x1x1xi8, $c: 1x1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  conv_3d_ncdhw_fcdhw: {$input: ncdhw, $window: fcDHW, $out: nfdhw, $a: 1x1x1x1x2xi8, $b: 1x1x1x1x2xi8, $c: 1x1x1x1x1xi32}
  depthwise_conv_1d_nwc_wc: {$input: nwc, $window: Wc, $out: nwc, $a: 1x2x1xi8, $b: 2x1xi8, $c: 1x1x1xi32}
  depthwise_conv_1d_ncw_cw: {$input: ncw, $window: cW, $out: ncw, $a: 1x1x2xi8, $b: 1x2xi8, $c: 1x1x1xi32}
  depthwise_conv_1d_nwc_wcm: {$input: nwc, $window: Wcm, $out: nwcm, $a: 1x2x1xi8, $b: 2x1x1xi8, $c: 1x1x1x1xi32}
  depthwise_conv_2d_nhwc_hwc: {$input: nhwc, $window: HWc, $out: nhwc, $a: 1x1x2x1xi8, $b: 1x2x1xi8, $c: 1x1x1x1xi32}
  depthwise_conv_2d_nchw_chw: {$input: nchw, $window: cHW, $out: nchw, $a: 1x1x1x2xi8, $b: 1x1x2xi8, $c: 1x1x1x1xi32}
  depthwise_conv_2d_nhwc_hwc_q: {$input: nhwc, $window: HWc, $out: nhwc, $a: 1x1x2x1xi8, $b: 1x2x1xi8, $c: 1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  depthwise_conv_2d_nhwc_hwcm: {$input: nhwc, $window: HWcm, $out: nhwcm, $a: 1x1x2x1xi8, $b: 1x2x1x1xi8, $c: 1x1x1x1x1xi32}
  depthwise_conv_2d_nhwc_hwcm_q: {$input: nhwc, $window: HWcm, $out: nhwcm, $a: 1x1x2x1xi8, $b: 1x2x1x1xi8, $c: 1x1x1x1x1xi32, $gives: 5, $points: ", %d, %d", $point_types: ", i8, i8"}
  depthwise_conv_3d_ndhwc_dhwc: {$input: ndhwc, $window: DHWc, $out: ndhwc, $a: 1x1x1x2x1xi8, $b: 1x1x2x1xi8, $c: 1x1x1x1x1xi32}
  depthwise_conv_3d_ncdhw_cdhw: {$input: ncdhw, $window: cDHW, $out: ncdhw, $a: 1x1x1x1x2xi8, $b: 1x1x1x2xi8, $c: 1x1x1x1x1xi32}
  depthwise_conv_3d_ndhwc_dhwcm: {$input: ndhwc, $window: DHWcm, $out: ndhwcm, $a: 1x1x1x2x1xi8, $b: 1x1x2x1x1xi8, $c: 1x1x1x1x1x1xi32}
---
family: linalg-poolings
tensor_op: linalg.pooling_$name
summary: Combines each window of an input `$layout` into an output, by the function `$function`.
source: MLIR 22, LinalgNamedStructuredOps.yaml, pooling_$name
operands: {input: value, window: value, out: value}
attributes:
  strides: {type: integers, default: []}
  dilations: {type: integers, default: []}
rules:
  - id: linalg.pooling_$name.windows
    says: The elements are converted to the output's type, and taken in order. The window gives only its sizes.
    gives: >-
      linalg_windowed([input, window], out, ["$layout", "$window", "$layout"], lambda i, elements: [linalg_function("$function", [
        elements[2], linalg_cast(elements[0], type_of(out), "cast_unsigned" if "unsigned" in "$function" else "cast_signed")])])
examples:
  - mlir: "linalg.pooling_$name ins(%a, %b : tensor<$a>, tensor<$b>) outs(%c : tensor<$c>) -> tensor<$c>"
    args: [tensor<$a> -2, tensor<$b> 0, tensor<$c> 1]
    gives: $gives
members:
  nhwc_sum: {$layout: nhwc, $window: HW, $function: add, $a: 1x1x2x1xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: -3}
  nchw_sum: {$layout: nchw, $window: HW, $function: add, $a: 1x1x1x2xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: -3}
  nhwc_max: {$layout: nhwc, $window: HW, $function: max, $a: 1x1x2x1xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: 1}
  nhwc_max_unsigned: {$layout: nhwc, $window: HW, $function: max_unsigned, $a: 1x1x2x1xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: -2}
  nchw_max: {$layout: nchw, $window: HW, $function: max, $a: 1x1x1x2xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: 1}
  nhwc_min: {$layout: nhwc, $window: HW, $function: min, $a: 1x1x2x1xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: -2}
  nhwc_min_unsigned: {$layout: nhwc, $window: HW, $function: min_unsigned, $a: 1x1x2x1xi8, $b: 1x2xi8, $c: 1x1x1x1xi8, $gives: 1}
  nwc_sum: {$layout: nwc, $window: W, $function: add, $a: 1x2x1xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: -3}
  ncw_sum: {$layout: ncw, $window: W, $function: add, $a: 1x1x2xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: -3}
  nwc_max: {$layout: nwc, $window: W, $function: max, $a: 1x2x1xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: 1}
  nwc_max_unsigned: {$layout: nwc, $window: W, $function: max_unsigned, $a: 1x2x1xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: -2}
  ncw_max: {$layout: ncw, $window: W, $function: max, $a: 1x1x2xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: 1}
  nwc_min: {$layout: nwc, $window: W, $function: min, $a: 1x2x1xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: -2}
  nwc_min_unsigned: {$layout: nwc, $window: W, $function: min_unsigned, $a: 1x2x1xi8, $b: 2xi8, $c: 1x1x1xi8, $gives: 1}
  ndhwc_sum: {$layout: ndhwc, $window: DHW, $function: add, $a: 1x1x1x2x1xi8, $b: 1x1x2xi8, $c: 1x1x1x1x1xi8, $gives: -3}
  ndhwc_max: {$layout: ndhwc, $window: DHW, $function: max, $a: 1x1x1x2x1xi8, $b: 1x1x2xi8, $c: 1x1x1x1x1xi8, $gives: 1}
  ndhwc_min: {$layout: ndhwc, $window: DHW, $function: min, $a: 1x1x1x2x1xi8, $b: 1x1x2xi8, $c: 1x1x1x1x1xi8, $gives: -2}
