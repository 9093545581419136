"""The largest inputs that fpsem takes. Each is far above real use; docs/input.md lists them."""

MAX_FILE_BYTES = 64 << 20
MAX_NESTING_DEPTH = 64  # of types, constants, regions and expressions
MAX_INTEGER_WIDTH = 4096
MAX_LANES = 1 << 16  # in one value that is spelled out lane by lane
MAX_BYTES_AT_ONCE = 1 << 16  # of one constant table
MAX_LITERAL_LENGTH = 4000  # characters in one number
MAX_YAML_ALIASES = 1000  # uses of an alias in one file
MAX_YAML_NODES = 1_000_000  # in one file, with its aliases expanded
TOOL_TIMEOUT_SECONDS = 120.0  # for one run of an outside program, such as opt
WORKER_MEMORY_BYTES = 2_000_000_000  # for one pair
MAX_RULE_VALUE_SIZE = 1 << 22  # items of a list, or bits of a number, that a rule of a spec builds
MAX_RULE_CHECK_SECONDS = 10.0  # of processor time, to type-check one op of a spec
MAX_RULE_CALL_DEPTH = 500  # of definitions and ops that call one another
MAX_CALL_DEPTH = 64
