define: lane_addresses
summary: A pointer to each of so many neighbouring lanes.
parameters: [pointer, T, count]
is: "[moved(pointer, lane * size_in_memory(T)) for lane in range(count)]"
---
define: size_in_memory
summary: The bytes of a scalar in a vector.
parameters: [T]
is: stored_width(T) // 8
---
define: breaks_lane
summary: Whether an enabled lane is undefined to access, by `cannot`.
parameters: [cannot, pointers, mask, T, align]
is: >-
  any(on and (is_ill_defined(p) or cannot(settled(p), size_in_memory(T), align))
      for p, on in zip(pointers, mask))
---
define: loaded_lanes
summary: Each enabled lane from its pointer, and each other from `others`.
parameters: [pointers, mask, others, T]
is: >-
  [loaded(settled(p), [T], [0])[0] if on else other
   for p, on, other in zip(pointers, mask, others)]
---
define: stored_lanes
summary: Writes each enabled lane, in order.
parameters: [pointers, mask, lanes, T]
is: >-
  [nothing for p, on, lane in zip(pointers, mask, lanes)
   for nothing in (write(settled(p), [lane], [T], [0], size_in_memory(T)) if on else [])]
---
family: masked-accesses
op: llvm.masked.$name
source: LangRef 22, 'llvm.masked.$name.*' Intrinsics
traits: [memory]
attributes:
  align: {type: integer, default: 1}
  big_endian: {type: boolean, default: false}
before:
  - id: masked.$name.ill-defined
    says: A mask that is poison or undef is undefined behaviour. LangRef is silent, but LLVM's own lowering branches on it.
    when: any(is_ill_defined(on) for on in mask)
    gives: ub
  - id: masked.$name.odd-lanes
    says: Lanes that are not whole bytes are not modelled.
    when: stored_width(T) % 8 != 0 or stored_width(T) == 80
    gives: unmodelled
rules:
  - id: masked.$name.mapped
    says: What lies at null in another address space is not modelled.
    when: any(on and reaches_mapped(p, P) for p, on in zip($pointers, enabled))
    gives: unmodelled
  - id: masked.$name.undefined
    says: It is undefined where a plain access to an enabled lane would be.
    when: breaks_lane($cannot, $pointers, enabled, T, $each) or $whole
    gives: ub
  - {id: masked.$name.lanes, says: "$says", gives: $gives}
let: {enabled: "[without_poison(settled(on)) for on in mask]"}
members:
  loads:
    result: vector T
    $cannot: cannot_read
    $says: An enabled lane is read, and any other is taken from the last operand.
    members:
      load:
        summary: Loads the enabled lanes of a vector.
        operands: {pointer: P, mask: vector i1, others: vector T}
        $pointers: lane_addresses(pointer, T, len(mask))
        $each: "1"
        $whole: any(enabled) and not is_aligned(settled(pointer), align)
        $gives: loaded_lanes(lane_addresses(pointer, T, len(mask)), enabled, others, T)
        examples:
          - {types: {P: ptr, T: float}, args: ["float[5]", "<true, false>", "<1, 2>"], result: <2 x float>, gives: ["<5, 2>"]}
          - {types: {P: ptr, T: float}, args: ["float[5]", "<poison, false>", "<1, 2>"], result: <2 x float>, gives: [ub]}
          - {types: {P: ptr, T: i4}, args: ["float[5]", "<false, false>", "<1, 2>"], result: <2 x i4>, gives: [unmodelled]}
          - {types: {P: ptr, T: float}, args: [null, "<false, false>", "<1, 2>"], result: <2 x float>, gives: ["<1, 2>"]}
          - {types: {P: ptr, T: float}, args: [null, "<true, false>", "<1, 2>"], result: <2 x float>, gives: [ub]}
          - {types: {P: ptr addrspace(1), T: float}, args: [null, "<true, false>", "<1, 2>"], result: <2 x float>, gives: [unmodelled]}
      gather:
        summary: Loads each enabled lane from a pointer of its own.
        operands: {pointers: vector P, mask: vector i1, others: vector T}
        $pointers: pointers
        $each: align
        $whole: "False"
        $gives: loaded_lanes(pointers, enabled, others, T)
        examples:
          - {types: {P: ptr, T: float}, args: ["<float[5, 6] + 4, %pointers - 4>", "<true, true>", "<1, 2>"], gives: ["<6, 5>"]}
          - {types: {P: ptr, T: float}, args: ["<float[5], %pointers + 4>", "<true, true>", "<1, 2>"], gives: [ub]}
          - {types: {P: ptr, T: float}, args: ["<null, null>", "<poison, false>", "<1, 2>"], gives: [ub]}
          - {types: {P: ptr, T: i4}, args: ["<null, null>", "<false, false>", "<1, 2>"], gives: [unmodelled]}
          - {types: {P: ptr, T: float}, args: ["<null, poison>", "<false, false>", "<1, 2>"], gives: ["<1, 2>"]}
          - {types: {P: ptr addrspace(1), T: float}, args: ["<null, null>", "<true, false>", "<1, 2>"], gives: [unmodelled]}
  stores:
    result: []
    $cannot: cannot_write
    $says: Each enabled lane is written, in order.
    members:
      store:
        summary: Stores the enabled lanes of a vector.
        operands: {lanes: vector T, pointer: P, mask: vector i1}
        $pointers: lane_addresses(pointer, T, len(mask))
        $each: "1"
        $whole: any(enabled) and not is_aligned(settled(pointer), align)
        $gives: stored_lanes(lane_addresses(pointer, T, len(mask)), enabled, lanes, T)
        examples:
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "float[5, 6]", "<false, true>"], leaves: {pointer: "float[5, 2]"}}
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "float[5]", "<false, true>"], gives: [ub]}
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "float[5, 6]", "<poison, true>"], gives: [ub]}
          - {types: {P: ptr, T: i4}, args: ["<1, 2>", "float[5, 6]", "<true, true>"], gives: [unmodelled]}
          - {types: {P: ptr, T: float}, args: ["<1, 2>", null, "<false, false>"], forbids: [ub]}
          - {types: {P: ptr addrspace(1), T: float}, args: ["<1, 2>", null, "<true, false>"], gives: [unmodelled]}
      scatter:
        summary: Stores each enabled lane through a pointer of its own.
        operands: {lanes: vector T, pointers: vector P, mask: vector i1}
        $pointers: pointers
        $each: align
        $whole: >-
          any(enabled[i] and enabled[j] and clash_together(settled(pointers[i]), settled(pointers[j]), size_in_memory(T))
              for i in range(len(mask)) for j in range(i))
        $gives: stored_lanes(pointers, enabled, lanes, T)
        examples:
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "<float[5], %pointers>", "<true, true>"], leaves: {pointers: "float[2]"}}
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "<null, null>", "<poison, false>"], gives: [ub]}
          - {types: {P: ptr, T: i4}, args: ["<1, 2>", "<null, null>", "<false, false>"], gives: [unmodelled]}
          - {types: {P: ptr, T: float}, args: ["<1, 2>", "<null, null>", "<true, false>"], gives: [ub]}
          - {types: {P: ptr addrspace(1), T: float}, args: ["<1, 2>", "<null, null>", "<true, false>"], gives: [unmodelled]}
---
family: matrix-accesses
op: llvm.matrix.column.major.$name
source: LangRef 22, 'llvm.matrix.column.major.$name.*' Intrinsic
traits: [memory]
attributes:
  align: {type: integer, default: 1}
  big_endian: {type: boolean, default: false}
  stride_bytes: {type: integer}
before:
  - id: column.major.$name.unknown
    says: A volatile access, or lanes that are not whole bytes, are not modelled.
    when: is_poison(is_volatile) or is_volatile or stored_width(T) != 8 * stride_bytes or not (is_static(rows) and is_static(columns))
    gives: unmodelled
let:
  step: resize(settled(stride), stored_width(P)) * stride_bytes
  starts: "[moved(settled(pointer), step * column) for column in range(static_value(columns))]"
  offsets: "[row * stride_bytes for row in range(static_value(rows))]"
  size: len(offsets) * stride_bytes
rules:
  - id: column.major.$name.mapped
    says: What lies at null in another address space is not modelled.
    when: reaches_mapped(pointer, P)
    gives: unmodelled
  - id: column.major.$name.undefined
    says: It is undefined where a plain access to a column would be. Each column is aligned as the pointer and its lanes are.
    when: >-
      is_ill_defined(pointer) or is_ill_defined(stride) or not is_aligned(starts[0], align)
      or any($cannot(p, size, 1) for p in starts)
    gives: ub
  - {id: column.major.$name.columns, says: "Each column is a stride further on.", gives: $gives}
members:
  load:
    summary: Loads a matrix, column by column.
    operands: {pointer: P, stride: I, is_volatile: i1, rows: i32, columns: i32}
    result: vector T
    $cannot: cannot_read
    $gives: "[lane for p in starts for lane in loaded(p, [T] * len(offsets), offsets)]"
    examples:
      - {types: {P: ptr, I: i64}, args: ["float[1, 2, 3, 4, 5]", 3, false, 2, 2], attributes: {stride_bytes: 4}, result: <4 x float>, gives: ["<1, 2, 4, 5>"]}
      - {types: {P: ptr, I: i64}, args: ["float[1, 2]", 2, true, 2, 1], attributes: {stride_bytes: 4}, result: <2 x float>, gives: [unmodelled]}
      - {types: {P: ptr, I: i64}, args: [null, 2, false, 2, 2], attributes: {stride_bytes: 4}, result: <4 x float>, gives: [ub]}
      - {types: {P: ptr addrspace(1), I: i64}, args: [null, 2, false, 2, 2], attributes: {stride_bytes: 4}, result: <4 x float>, gives: [unmodelled]}
  store:
    summary: Stores a matrix, column by column.
    operands: {lanes: vector T, pointer: P, stride: I, is_volatile: i1, rows: i32, columns: i32}
    result: []
    $cannot: cannot_write
    $gives: >-
      [nothing for column, p in enumerate(starts) for nothing in
       write(p, lanes[column * len(offsets):(column + 1) * len(offsets)], [T] * len(offsets), offsets, size)]
    examples:
      - {types: {P: ptr, I: i64, T: float}, args: ["<1, 2>", "float[0, 0, 0]", 2, false, 1, 2], attributes: {stride_bytes: 4}, leaves: {pointer: "float[1, 0, 2]"}}
      - {types: {P: ptr, I: i64, T: float}, args: ["<1, 2>", "float[0, 0]", 2, true, 2, 1], attributes: {stride_bytes: 4}, gives: [unmodelled]}
      - {types: {P: ptr, I: i64, T: float}, args: ["<1, 2>", null, 2, false, 2, 1], attributes: {stride_bytes: 4}, gives: [ub]}
      - {types: {P: ptr addrspace(1), I: i64, T: float}, args: ["<1, 2>", null, 2, false, 2, 1], attributes: {stride_bytes: 4}, gives: [unmodelled]}
