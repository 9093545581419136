op: llvm.vector.reverse
summary: A vector's lanes in the opposite order.
source: LangRef 22, 'llvm.vector.reverse' Intrinsic
operands: {lanes: vector T}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - {id: vector.reverse.lanes, says: "The last lane comes first.", gives: "lanes[::-1]"}
examples:
  - {type: float, args: ["<1, poison, snan>"], gives: ["<snan, poison, 1>"]}
---
op: llvm.vector.extract
summary: A run of a vector's lanes.
source: LangRef 22, 'llvm.vector.extract' Intrinsic
operands: {lanes: vector T, start: I}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.extract.run
    says: The result is the lanes from the index on, or poison if they reach past the end.
    gives: run_at(lanes, start, len(lane_types(result_type)))
examples:
  - {types: {T: float, I: i64}, args: ["<1, 2, 3, 4>", 2], result: <2 x float>, gives: ["<3, 4>"]}
  - {types: {T: float, I: i64}, args: ["<1, 2, 3>", 2], result: <2 x float>, gives: ["<poison, poison>"]}
---
define: run_at
summary: Some neighbouring lanes, or poison if there are too few.
parameters: [lanes, start, length]
is: >-
  fold(lambda rest, i: lanes[i : i + length] if is_index(start, i) else rest,
    [[poison] * length, *range(len(lanes) - length + 1)])
---
op: llvm.vector.insert
summary: A vector with a run of its lanes replaced.
source: LangRef 22, 'llvm.vector.insert' Intrinsic
operands: {lanes: vector T, part: vector T, start: I}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.insert.run
    says: The second vector replaces the lanes from the index on. If it reaches past the end, all is poison.
    gives: >-
      fold(lambda rest, i: lanes[:i] + part + lanes[i + len(part) :] if is_index(start, i) else rest,
        [[poison] * len(lanes), *range(len(lanes) - len(part) + 1)])
examples:
  - {types: {T: float, I: i64}, args: ["<1, 2, 3, 4>", "<5, 6>", 2], gives: ["<1, 2, 5, 6>"]}
---
op: llvm.vector.splice.left
summary: Two vectors joined, shifted toward lane 0, and cut to the first half.
source: LangRef 22, 'llvm.vector.splice.left' Intrinsic
operands: {a: vector T, b: vector T, count: i32}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.splice.left.run
    says: The result starts that many lanes into the first vector, and goes on into the second.
    gives: run_at(a + b, count, len(a))
examples:
  - {type: float, args: ["<1, 2, 3>", "<4, 5, 6>", 1], gives: ["<2, 3, 4>"]}
---
op: llvm.vector.splice.right
summary: Two vectors joined, shifted away from lane 0, and cut to the second half.
source: LangRef 22, 'llvm.vector.splice.right' Intrinsic
operands: {a: vector T, b: vector T, count: i32}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.splice.right.run
    says: The result starts with that many of the first vector's last lanes, and goes on into the second.
    gives: run_at(a + b, len(a) - count, len(a))
examples:
  - {type: float, args: ["<1, 2, 3>", "<4, 5, 6>", 1], gives: ["<3, 4, 5>"]}
---
op: llvm.vector.splice
summary: The older spelling of both splices.
source: LangRef 19, 'llvm.vector.splice' Intrinsic
operands: {a: vector T, b: vector T, count: i32}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.splice.run
    says: A count that is not negative splices left, and a negative one splices right.
    gives: run_at(a + b, len(a) + count if signed_less(count, 0) else count, len(a))
examples:
  - {type: float, args: ["<1, 2, 3>", "<4, 5, 6>", 1], gives: ["<2, 3, 4>"]}
  - {type: float, args: ["<1, 2, 3>", "<4, 5, 6>", -1], gives: ["<3, 4, 5>"]}
---
op: llvm.vector.interleave2
summary: The lanes of two vectors, taken in turn.
source: LangRef 22, 'llvm.vector.interleave2/3/4/5/6/7/8' Intrinsic
operands: {"*vectors": vector T}
result: vector T
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.interleave.lanes
    says: Lane 0 of every vector comes first, then lane 1 of every vector, and so on.
    gives: "[lane for row in zip(*vectors) for lane in row]"
examples:
  - {type: i8, args: ["<0, 2>", "<1, 3>"], result: <4 x i8>, gives: ["<0, 1, 2, 3>"]}
---
family: deinterleaves
op: llvm.vector.deinterleave$name
summary: Deals a vector's lanes out to $name vectors.
source: LangRef 22, 'llvm.vector.deinterleave2/3/4/5/6/7/8' Intrinsic
operands: {lanes: vector T}
traits: [carrier]
flags: [fast-math]
rules:
  - id: vector.deinterleave$name.lanes
    says: Lane i goes to the vector whose number is i modulo $name.
    gives: transposed(lanes, $name)
members:
  2:
    result: [vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3>"], result: "{<2 x i8>, <2 x i8>}", gives: ["{<0, 2>, <1, 3>}"]}
  3:
    result: [vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 3>, <1, 4>, <2, 5>}"]}
  4:
    result: [vector T, vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5, 6, 7>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 4>, <1, 5>, <2, 6>, <3, 7>}"]}
  5:
    result: [vector T, vector T, vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 5>, <1, 6>, <2, 7>, <3, 8>, <4, 9>}"]}
  6:
    result: [vector T, vector T, vector T, vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 6>, <1, 7>, <2, 8>, <3, 9>, <4, 10>, <5, 11>}"]}
  7:
    result: [vector T, vector T, vector T, vector T, vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 7>, <1, 8>, <2, 9>, <3, 10>, <4, 11>, <5, 12>, <6, 13>}"]}
  8:
    result: [vector T, vector T, vector T, vector T, vector T, vector T, vector T, vector T]
    examples:
      - {type: i8, args: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>"], result: "{<2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>, <2 x i8>}", gives: ["{<0, 8>, <1, 9>, <2, 10>, <3, 11>, <4, 12>, <5, 13>, <6, 14>, <7, 15>}"]}
---
family: interleaves
op: llvm.vector.interleave$name
summary: The lanes of $name vectors, taken in turn.
source: LangRef 22, 'llvm.vector.interleave2/3/4/5/6/7/8' Intrinsic
like: llvm.vector.interleave2
members:
  3:
    examples:
      - {type: i8, args: ["<0, 3>", "<1, 4>", "<2, 5>"], result: <6 x i8>, gives: ["<0, 1, 2, 3, 4, 5>"]}
  4:
    examples:
      - {type: i8, args: ["<0, 4>", "<1, 5>", "<2, 6>", "<3, 7>"], result: <8 x i8>, gives: ["<0, 1, 2, 3, 4, 5, 6, 7>"]}
  5:
    examples:
      - {type: i8, args: ["<0, 5>", "<1, 6>", "<2, 7>", "<3, 8>", "<4, 9>"], result: <10 x i8>, gives: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9>"]}
  6:
    examples:
      - {type: i8, args: ["<0, 6>", "<1, 7>", "<2, 8>", "<3, 9>", "<4, 10>", "<5, 11>"], result: <12 x i8>, gives: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11>"]}
  7:
    examples:
      - {type: i8, args: ["<0, 7>", "<1, 8>", "<2, 9>", "<3, 10>", "<4, 11>", "<5, 12>", "<6, 13>"], result: <14 x i8>, gives: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13>"]}
  8:
    examples:
      - {type: i8, args: ["<0, 8>", "<1, 9>", "<2, 10>", "<3, 11>", "<4, 12>", "<5, 13>", "<6, 14>", "<7, 15>"], result: <16 x i8>, gives: ["<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>"]}
---
op: llvm.stepvector
summary: The vector 0, 1, 2 and so on.
source: LangRef 22, 'llvm.stepvector' Intrinsic
operands: {}
result: vector I
rules:
  - {id: stepvector.count, says: "Each lane holds its own index, wrapped to the type.", gives: "range(len(lane_types(result_type)))"}
examples:
  - {type: i8, args: [], result: <3 x i8>, gives: ["<0, 1, 2>"]}
---
op: llvm.vscale
summary: The factor by which every scalable vector is longer than its type says.
description: The checker gives the attribute each value in turn.
source: LangRef 22, 'llvm.vscale' Intrinsic
operands: {}
result: I
attributes: {vscale: {type: integer}}
rules:
  - {id: vscale.misfit, says: "A value that does not fit gives poison.", when: vscale >> width(I) != 0, gives: poison}
  - {id: vscale.value, says: "The value is the same throughout the program.", gives: vscale}
examples:
  - {type: i8, args: [], attributes: {vscale: 4}, gives: [4]}
  - {type: i2, args: [], attributes: {vscale: 4}, gives: [poison]}
---
op: llvm.experimental.vector.compress
summary: The lanes that a mask selects, moved to the front.
source: LangRef 22, 'llvm.experimental.vector.compress.*' Intrinsics
operands: {lanes: vector T, mask: vector i1, rest: vector T}
result: vector T
traits: [carrier, call]
flags: [fast-math]
let:
  counter: integer(bit_length(len(lanes)) + 1)
  places: "fold(lambda sums, on: sums + [sums[-1] + zero_extend(on, counter)], [[constant(counter, 0)], *mask])"
rules:
  - {id: vector.compress.poison, says: "Poison in the mask makes every lane poison.", when: any(is_poison(on) for on in mask), gives: poison}
  - id: vector.compress.undef
    says: Undef in the mask makes every lane undef.
    when: any(varies(on) for on in mask)
    gives: "[undef(T) for lane in lanes]"
  - id: vector.compress.lanes
    says: The selected lanes keep their order, and the others are those of the third operand.
    gives: >-
      [fold(lambda other, i: lanes[i] if mask[i] and places[i] == at else other, [rest[at], *range(at, len(lanes))])
       for at in range(len(lanes))]
examples:
  - {type: float, args: ["<poison, 2, 3>", "<false, true, true>", "<4, 5, 6>"], gives: ["<2, 3, 6>"]}
  - {type: i8, args: ["<1, 2>", "<undef, true>", "<4, 5>"], allows: ["<9, 9>"]}
  - {type: i8, args: ["<1, 2>", "<poison, true>", "<4, 5>"], gives: ["<poison, poison>"]}
---
op: llvm.experimental.vector.extract.last.active
summary: The highest lane that a mask selects, or the third operand if there is none.
source: LangRef 22, 'llvm.experimental.vector.extract.last.active' Intrinsic
operands: {lanes: vector T, mask: vector i1, other: T}
result: T
traits: [carrier, call]
flags: [fast-math]
rules:
  - id: vector.extract.last.active.lane
    says: The mask is read from the top, and poison that is met in it gives poison.
    gives: "fold(lambda rest, i: where_active(mask[i], lambda: lanes[i], rest), [other, *range(len(lanes))])"
examples:
  - {type: float, args: ["<1, 2, poison>", "<true, true, false>", 4], gives: [2]}
---
op: llvm.get.active.lane.mask
summary: Which lanes of a vectorised loop are below its count of trips.
source: LangRef 22, 'llvm.get.active.lane.mask.*' Intrinsics
operands: {base: I, count: I}
result: vector i1
traits: [strict]
rules:
  - id: get.active.lane.mask.below
    says: A lane is true if the base plus its index, without wrapping, is less than the count.
    gives: >-
      [i >> width(I) == 0 and unsigned_less(base, count) and unsigned_less(i, count - base)
       for i in range(len(lane_types(result_type)))]
examples:
  - {type: i8, args: [253, 255], result: <4 x i1>, gives: ["<true, true, false, false>"]}
