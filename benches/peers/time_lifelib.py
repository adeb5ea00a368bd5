"""Prints the seconds that lifelib takes for FILE and GENERATIONS, and the population after them.

LAYERS is 1 for its HashLife, and -1 for its StreamLife.
"""

import importlib
import sys
import time


def main(file: str, generations: int, layers: int) -> None:
    # lifelib has no type stubs, and compiles itself on first use.
    lifelib = importlib.import_module("lifelib")
    pattern = lifelib.load_rules("b3s23").lifetree(memory=2000, n_layers=layers).load(file)
    begun = time.perf_counter()
    later = pattern[generations]
    print(time.perf_counter() - begun, later.population)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
