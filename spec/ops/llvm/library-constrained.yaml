op: llvm.experimental.constrained.sin
summary: llvm.sin with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.sin' Intrinsic
like: llvm.sin
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1], attributes: {rounding: downward, exceptions: strict}, gives: [0x3F576AA4, ub], raises: [inexact]}
  - {type: float, args: [1], attributes: {rounding: upward, exceptions: strict}, gives: [0x3F576AA5, ub], raises: [inexact]}
  - {type: float, args: [inf], attributes: {rounding: nearest-even, exceptions: strict}, gives: [nan, -nan, ub], raises: [invalid]}
---
op: llvm.experimental.constrained.cos
summary: llvm.cos with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.cos' Intrinsic
like: llvm.cos
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [4], attributes: {rounding: downward, exceptions: strict}, gives: [0xBF275531, ub], raises: [inexact]}
  - {type: float, args: [4], attributes: {rounding: upward, exceptions: strict}, gives: [0xBF275530, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.tan
summary: llvm.tan with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.tan' Intrinsic
like: llvm.tan
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1.5], attributes: {rounding: downward, exceptions: strict}, gives: [0x41619F6A, ub], raises: [inexact]}
  - {type: float, args: [1.5], attributes: {rounding: upward, exceptions: strict}, gives: [0x41619F6B, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.asin
summary: llvm.asin with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.asin' Intrinsic
like: llvm.asin
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [0.5], attributes: {rounding: downward, exceptions: strict}, gives: [0x3F060A91, ub], raises: [inexact]}
  - {type: float, args: [0.5], attributes: {rounding: upward, exceptions: strict}, gives: [0x3F060A92, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.acos
summary: llvm.acos with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.acos' Intrinsic
like: llvm.acos
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [-0.5], attributes: {rounding: downward, exceptions: strict}, gives: [0x40060A91, ub], raises: [inexact]}
  - {type: float, args: [-0.5], attributes: {rounding: upward, exceptions: strict}, gives: [0x40060A92, ub], raises: [inexact]}
  - {type: float, args: [2], attributes: {rounding: nearest-even, exceptions: strict}, gives: [nan, -nan, ub], raises: [invalid]}
---
op: llvm.experimental.constrained.atan
summary: llvm.atan with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.atan' Intrinsic
like: llvm.atan
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [2], attributes: {rounding: downward, exceptions: strict}, gives: [0x3F8DB70C, ub], raises: [inexact]}
  - {type: float, args: [2], attributes: {rounding: upward, exceptions: strict}, gives: [0x3F8DB70D, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.atan2
summary: llvm.atan2 with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.atan2' Intrinsic
like: llvm.atan2
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1, -2], attributes: {rounding: downward, exceptions: strict}, gives: [0x402B6373, ub], raises: [inexact]}
  - {type: float, args: [1, -2], attributes: {rounding: upward, exceptions: strict}, gives: [0x402B6374, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.sinh
summary: llvm.sinh with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.sinh' Intrinsic
like: llvm.sinh
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1], attributes: {rounding: downward, exceptions: strict}, gives: [0x3F966CFE, ub], raises: [inexact]}
  - {type: float, args: [1], attributes: {rounding: upward, exceptions: strict}, gives: [0x3F966CFF, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.cosh
summary: llvm.cosh with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.cosh' Intrinsic
like: llvm.cosh
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1], attributes: {rounding: downward, exceptions: strict}, gives: [0x3FC583AA, ub], raises: [inexact]}
  - {type: float, args: [1], attributes: {rounding: upward, exceptions: strict}, gives: [0x3FC583AB, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.tanh
summary: llvm.tanh with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.tanh' Intrinsic
like: llvm.tanh
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [0.5], attributes: {rounding: downward, exceptions: strict}, gives: [0x3EEC9A9E, ub], raises: [inexact]}
  - {type: float, args: [0.5], attributes: {rounding: upward, exceptions: strict}, gives: [0x3EEC9A9F, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.pow
summary: llvm.pow with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.pow' Intrinsic
like: llvm.pow
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [3, 0.25], attributes: {rounding: downward, exceptions: strict}, gives: [0x3FA8751C, ub], raises: [inexact]}
  - {type: float, args: [3, 0.25], attributes: {rounding: upward, exceptions: strict}, gives: [0x3FA8751D, ub], raises: [inexact]}
  - {type: float, args: [0.0, -1], attributes: {rounding: nearest-even, exceptions: strict}, gives: [inf, ub], raises: [divide-by-zero]}
  - {type: float, args: [1, snan(0x5)], attributes: {rounding: nearest-even, exceptions: strict}, allows: [nan], forbids: [1.0], raises: [invalid]}
---
op: llvm.experimental.constrained.exp
summary: llvm.exp with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.exp' Intrinsic
like: llvm.exp
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [1], attributes: {rounding: downward, exceptions: strict}, gives: [0x402DF854, ub], raises: [inexact]}
  - {type: float, args: [1], attributes: {rounding: upward, exceptions: strict}, gives: [0x402DF855, ub], raises: [inexact]}
  - {type: float, args: [100], attributes: {rounding: nearest-even, exceptions: strict}, gives: [inf, ub], raises: [overflow, inexact]}
---
op: llvm.experimental.constrained.exp2
summary: llvm.exp2 with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.exp2' Intrinsic
like: llvm.exp2
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [0.5], attributes: {rounding: downward, exceptions: strict}, gives: [0x3FB504F3, ub], raises: [inexact]}
  - {type: float, args: [0.5], attributes: {rounding: upward, exceptions: strict}, gives: [0x3FB504F4, ub], raises: [inexact]}
  - {type: float, args: [3], attributes: {rounding: nearest-even, exceptions: strict}, gives: [8.0, ub], raises: []}
---
op: llvm.experimental.constrained.log
summary: llvm.log with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.log' Intrinsic
like: llvm.log
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [2], attributes: {rounding: downward, exceptions: strict}, gives: [0x3F317217, ub], raises: [inexact]}
  - {type: float, args: [2], attributes: {rounding: upward, exceptions: strict}, gives: [0x3F317218, ub], raises: [inexact]}
  - {type: float, args: [0.0], attributes: {rounding: nearest-even, exceptions: strict}, gives: [-inf, ub], raises: [divide-by-zero]}
---
op: llvm.experimental.constrained.log2
summary: llvm.log2 with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.log2' Intrinsic
like: llvm.log2
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [3], attributes: {rounding: downward, exceptions: strict}, gives: [0x3FCAE00D, ub], raises: [inexact]}
  - {type: float, args: [3], attributes: {rounding: upward, exceptions: strict}, gives: [0x3FCAE00E, ub], raises: [inexact]}
---
op: llvm.experimental.constrained.log10
summary: llvm.log10 with a rounding mode and status flags.
source: LangRef 22, 'llvm.experimental.constrained.log10' Intrinsic
like: llvm.log10
more_traits: [constrained, quieting]
examples:
  - {type: float, args: [2], attributes: {rounding: downward, exceptions: strict}, gives: [0x3E9A209A, ub], raises: [inexact]}
  - {type: float, args: [2], attributes: {rounding: upward, exceptions: strict}, gives: [0x3E9A209B, ub], raises: [inexact]}
