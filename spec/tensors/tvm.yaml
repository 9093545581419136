tensor_op: tvm.size
summary: The variable that an axis of a parameter names.
source: TVM 0.27, MakePackedAPI, which binds a kernel's sizes
operands: {buffer: value}
attributes:
  axis: {type: integer}
rules:
  - id: tvm.size.value
    says: The size must fit the variable's type.
    gives: provided(sizes(buffer)[axis] < count_of([2] * (width(T) - 1)), index_value(sizes(buffer)[axis], T))
examples:
  - {mlir: '"tvm.size"(%a) {axis = 0} : (memref<?xi8>) -> i32', args: ["memref<?xi8> [1, 2]"], gives: 2}
---
tensor_op: tvm.match_sizes
summary: What a kernel asks of the sizes of a parameter.
source: TVM 0.27, MakePackedAPI, which binds a kernel's sizes
operands: {buffer: value, "*given": value}
let: {extents: "[index_of(size) for size in given]"}
rules:
  - id: tvm.match_sizes.other
    says: They must be those of the signature, and their widest type must be able to count the elements.
    when: not all_equal(sizes(buffer), extents) or count_of(extents) >= count_of([2] * (max([width(type_of(size)) for size in given]) - 1))
    gives: ub
  - id: tvm.match_sizes.same
    says: Nothing happens.
    gives: "[]"
examples:
  - {mlir: &sizes '"tvm.match_sizes"(%a, %b) : (memref<?xi8>, i32) -> ()', args: ["memref<?xi8> [1, 2]", i32 2], gives: "[1, 2]"}
  - {mlir: *sizes, args: ["memref<?xi8> [1, 2]", i32 3], gives: ub}
---
define: tvm_lanes
summary: >-
  What an access names, as a view of a whole allocation. `extents` are the sizes of the buffer that is
  indexed, and `lanes` is empty for a scalar. All must be in bounds of both.
parameters: [whole, extents, position, stride, lanes]
let:
  spread: "lambda i: position if len(i) == 0 else position[:-1] + [position[-1] + i[0] * stride]"
  is_same: len(extents) == len(sizes(whole)) and all_equal(extents, sizes(whole))
  placed: >-
    (lambda i: spread(i)) if is_same else (lambda i: unflattened(flattened(spread(i), extents), sizes(whole)))
  last: "[count - 1 for count in lanes]"
is: >-
  view_of(
    provided(within(position, extents) and within(spread(last), extents) and
             (is_same or flattened(spread(last), extents) < count_of(sizes(whole))), whole),
    lanes, placed,
    lambda p: [((p[-1] - position[-1]) if is_same else flattened(p, sizes(whole)) - flattened(position, extents)) // stride
               for count in lanes])
---
tensor_op: tvm.load
summary: An element of a buffer, or evenly spaced ones along its last axis.
source: TVM 0.27, as its LLVM code generator compiles a load
operands: {whole: value, stride: index, "*position": index, "*extents": index}
before:
  - id: tvm.load.backwards
    says: a ramp whose stride is not positive is not modelled
    when: stride <= 0
    gives: unmodelled
let: {held: "contents_of(tvm_lanes(whole, extents, position, stride, static_sizes(result_types[0])))"}
rules:
  - id: tvm.load.elements
    says: A buffer that shares the data of another has its elements in row-major order.
    gives: held if len(sizes(held)) > 0 else at(held, [])
examples:
  - mlir: &load '"tvm.load"(%a, %b, %c, %d) {segments = [1, 1]} : (memref<2x2xi8>, i32, i32, i32) -> vector<2xi8>'
    args: ["memref<2x2xi8> [[1, 2], [3, 4]]", i32 2, i32 1, i32 4]
    gives: "[2, 4]"
  - {mlir: *load, args: ["memref<2x2xi8> 0", i32 2, i32 2, i32 8], gives: ub}
  - {mlir: *load, args: ["memref<2x2xi8> 0", i32 0, i32 0, i32 4], gives: unmodelled}
---
tensor_op: tvm.store
summary: Replaces what `tvm.load` would give.
source: TVM 0.27, as its LLVM code generator compiles a store
operands: {new: value, whole: value, stride: index, "*position": index, "*extents": index}
rules:
  - id: tvm.store.backwards
    says: a ramp whose stride is not positive is not modelled
    when: stride <= 0
    gives: unmodelled
  - id: tvm.store.elements
    says: The other elements stay.
    gives: store_into(tvm_lanes(whole, extents, position, stride, sizes(new)), new)
examples:
  - mlir: &store '"tvm.store"(%b, %a, %c, %d, %e) {segments = [1, 1]} : (i8, memref<2x2xi8>, i32, i32, i32) -> ()'
    args: ["memref<2x2xi8> [[1, 2], [3, 4]]", i8 9, i32 1, i32 2, i32 4]
    gives: "[[1, 2], [9, 4]]"
  - {mlir: *store, args: ["memref<2x2xi8> 0", i8 9, i32 0, i32 2, i32 4], gives: unmodelled}
---
tensor_op: tvm.for
summary: Runs a region for each value of a counter.
source: TVM 0.27, tirx.For
operands: {start: value, stop: index}
regions: [body]
regions_see: buffers
attributes:
  order: {values: [serial, parallel]}
let:
  low: index_of(start)
  trip: "lambda n, held: body(index_value(low + n, type_of(start)))"
rules:
  - id: tvm.for.trips
    says: The trips of a parallel or vectorised loop, and threads, come in any order. A race is not modelled.
    gives: loop(stop - low, [], trip) if order == "serial" else parallel_loop(stop - low, [], trip)
examples:
  - tvm: "for i in range(1, 3): a[i] = a[i - 1] + a[i]"
    args: ["memref<3xi8> [1, 2, 3]"]
    gives: "[1, 3, 6]"
---
tensor_op: tvm.if
summary: An `if` statement, or an `if_then_else` that guards a load.
source: TVM 0.27, tirx.IfThenElse
operands: {condition: value}
regions: [then, otherwise]
regions_see: buffers
rules:
  - id: tvm.if.arm
    says: One arm is run. If the condition is poison, so is whatever the arms give or store differently.
    gives: branch_on(condition, then, otherwise)
examples:
  - tvm: "for i in range(3): a[i] = T.if_then_else(i < 2, a[i + 1], a[0])"
    args: ["memref<3xi8> [1, 2, 3]"]
    gives: "[2, 3, 2]"
