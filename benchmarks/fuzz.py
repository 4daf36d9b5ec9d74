"""The suite's fuzzing, with many more examples and a fresh seed. See docs/testing.md.

python -m benchmarks.fuzz [--times 30] [--seed N] [-k PARSER]
"""

import argparse
import os
import random
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parents[1] / "tests" / "guards" / "test_fuzz.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=30, help="how many times the suite's number of examples")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000))
    parser.add_argument("-k", default="", help="only the tests that match, as in pytest")
    options = parser.parse_args()
    if options.times < 2:
        parser.error("--times must be 2 or more.")
    print(f"Seed {options.seed}")
    os.environ["FUZZ_TIMES"] = str(options.times)
    sys.exit(pytest.main([str(TESTS), "-q", "--tb=short", f"--hypothesis-seed={options.seed}", "-k", options.k]))


if __name__ == "__main__":
    main()
