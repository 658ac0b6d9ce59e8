"""Time `Tables()` and the first lookups against importing pandas, each in fresh processes.

Run it as `python tests/benchmarks/table_loading.py`. It fails if the tables take half as long or more.
"""

import statistics
import subprocess
import sys

RUNS = 7
TIMER = "import time\n{setup}\nstart = time.perf_counter()\n{work}\nprint(time.perf_counter() - start)"
FIRST_ATTACK = "t = rm.Tables(); t.attack('broadsword', 103, at=17); t.critical('slash', 'A', 40)"
TRIALS = {
    "import pandas": ("", "import pandas"),
    "Tables(), first attack and critical": ("import rmwidgets as rm; rm.Tables", FIRST_ATTACK),
}


def seconds(setup: str, work: str) -> float:
    script = TIMER.format(setup=setup, work=work)
    return float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)


def main() -> int:
    # Taking turns shares any load on the machine between the two.
    runs = [[seconds(*trial) for trial in TRIALS.values()] for _ in range(RUNS)]
    pandas, tables = medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    for name, median in zip(TRIALS, medians, strict=True):
        print(f"{name:<38}{median * 1000:7.1f} ms")
    print(f"{'ratio (must be under 0.5)':<38}{tables / pandas:7.3f}")
    return int(tables / pandas >= 0.5)


if __name__ == "__main__":
    sys.exit(main())
