#!/usr/bin/env python3
"""risk_numpy.py RUN_BENCHMARKS: the study of examples/mpi_study, in plenum and in NumPy.

NumPy gets the same draws, so the two must agree, which checks the library's arithmetic too. It
works on one thread, in place, on chunks of futures that fit the cache, and the best size counts.
"""

import json
import math
import os
import subprocess
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

Array = NDArray[np.float64]
FUTURES, MONTHS, HOURS, LEAD, QUOTA = 10_000, 60, 730, 4, 128
MONTH = np.arange(MONTHS)
YEARS = MONTH / 12
DISCOUNT = 1.08 ** -YEARS


def scramble(x: NDArray[np.uint64]) -> NDArray[np.uint64]:
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


def uniforms(first: int, last: int, source: int, count: int) -> Array:
    """SplitMix64 with the seed 1: a row for each future."""
    streams = scramble((3 * np.arange(first, last) + source).astype(np.uint64)) + np.uint64(1)
    steps = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return ((scramble(streams[:, None] + steps) >> np.uint64(12)).astype(float) + 0.5) * 2.0**-52


def normals(draws: Array) -> Array:
    return np.asarray(np.sqrt(-2 * np.log(draws[:, ::2])) * np.cos(2 * np.pi * draws[:, 1::2]))


def drifting(trend: float, spread: float, scores: Array) -> Array:
    exponent = spread * scores[:, None] * YEARS - (spread * YEARS) ** 2 / 2
    return np.asarray((1 + trend) ** YEARS * np.exp(exponent))


def tables() -> tuple[Array, Array, Array, Array]:
    """What does not depend on the future but for its delay: by plan, delay and month."""
    orders = np.zeros((100, MONTHS))
    orders[:, 0] = np.repeat(np.arange(2, 21, 2), 10)
    orders[:, 3:54:3] = np.tile(np.arange(1, 11), 10)[:, None]
    promised = MONTH - LEAD - np.arange(MONTHS + 1)[:, None]
    nodes = np.where(promised >= 0, orders.cumsum(1)[:, np.maximum(promised, 0)], 0)
    capacity, running = 512 + 8 * nodes, 96_000 + 1_500 * nodes
    purchases = orders * 280_000 * (DISCOUNT - 1.08**-5 * (MONTH + LEAD) / 60)
    idle = DISCOUNT * (running + nodes * 280_000 / 60) / capacity
    return np.ascontiguousarray(capacity), running @ DISCOUNT, purchases, np.ascontiguousarray(idle)


def study(chunk: int) -> dict[str, float]:
    capacity, running, purchases, idle_rate = tables()
    cost, idle, peak, depth = (np.empty((100, FUTURES)) for _ in range(4))
    short_months = np.zeros((100, MONTHS))
    sigma = 0.2 / math.sqrt(12)
    for first in range(0, FUTURES, chunk):
        last = first + chunk
        market = uniforms(first, last, 0, 5)
        scores = normals(market[:, :4])
        delay = np.floor(0.5 - np.log(market[:, 4])).astype(int)
        steps = sigma * (normals(uniforms(first, last, 1, 2 * MONTHS)) - sigma / 2)
        need = 450 * 1.25**YEARS * np.exp(steps.cumsum(1))
        up = np.where(uniforms(first, last, 2, MONTHS) < 0.02, 0.75, 1)
        rental = drifting(-0.15, 0.1, scores[:, 1]) * (3.5 * HOURS * 0.8 * DISCOUNT)
        fixed = purchases @ drifting(-0.1, 0.08, scores[:, 0]).T + running[:, delay]
        served, rented, missing = (np.empty_like(need) for _ in range(3))
        for plan in range(100):
            working = capacity[plan].take(delay, axis=0)
            working *= up
            np.minimum(working, need, out=served)
            np.subtract(need, served, out=missing)
            np.minimum(missing, QUOTA, out=rented)
            missing -= rented
            working -= served
            cost[plan, first:last] = (
                fixed[plan] + served @ (0.12 * HOURS * 0.8 * DISCOUNT)
                + np.einsum("ij,ij->i", rented, rental) + missing @ (6 * HOURS * DISCOUNT))
            idle[plan, first:last] = np.einsum(
                "ij,ij->i", working, idle_rate[plan].take(delay, axis=0))
            peak[plan, first:last] = missing.max(1)
            depth[plan, first:last] = np.einsum("ij->i", missing)
            short_months[plan] += (missing > 1e-6).sum(0, dtype=np.int16)
    tail = FUTURES // 20
    return {"cost": cost.mean(1).sum(), "error": cost.std(1, ddof=1).sum() / math.sqrt(FUTURES),
            "tail": np.partition(cost, -tail)[:, -tail:].mean(1).sum(), "idle": idle.mean(1).sum(),
            "chance": (peak > 1e-6).mean(1).sum(), "peak": peak.mean(1).sum(),
            "last_chance": short_months[:, -1].sum() / FUTURES}


def plenum(program: str, futures: int, threads: int, runs: int) -> dict[str, float]:
    """The best times of some runs in seconds, with the counters and the peak memory in MB."""
    result = subprocess.run(
        ["/usr/bin/time", "-f%M", program, f"--benchmark_filter=plan_risks/{futures}/{threads}/",
         "--benchmark_format=json", "--benchmark_min_time=0", f"--benchmark_repetitions={runs}"],
        capture_output=True, check=True)
    rows = [row for row in json.loads(result.stdout)["benchmarks"] if "aggregate_name" not in row]
    times = {key: min(row[key] for row in rows) / 1000 for key in ("cpu_time", "real_time")}
    return {**rows[0], **times, "memory": int(result.stderr.split()[-1]) / 1024}


def main(program: str) -> None:
    one, two = plenum(program, FUTURES, 1, 7), plenum(program, FUTURES, 2, 7)
    seconds = math.inf
    for chunk in (200, 500, 1000, 2500) * 2:
        start = time.process_time()
        expected = study(chunk)
        seconds = min(seconds, time.process_time() - start)
    for name, value in expected.items():
        if not math.isclose(one[name], value, rel_tol=2e-3 if name == "tail" else 1e-9):
            sys.exit(f"{name} is {one[name]} in plenum and {value} in NumPy")
    print(f"CPU time: plenum {one['cpu_time']:.3f} s, NumPy {seconds:.3f} s, "
          f"{seconds / one['cpu_time']:.1f} times as long")
    print(f"tail costs are {one['tail'] / expected['tail'] - 1:.3%} above the exact ones")
    print(f"two threads: {one['real_time'] / two['real_time']:.2f} times the speed, "
          f"for {two['cpu_time'] / one['cpu_time']:.2f} times the CPU time")
    print(f"peak memory: {one['memory']:.1f} MB, and "
          f"{plenum(program, 200_000, 1, 1)['memory']:.1f} MB with 20 times the futures")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
