import sys

# As in a worker: some passes over terms recurse.
sys.setrecursionlimit(100_000)
