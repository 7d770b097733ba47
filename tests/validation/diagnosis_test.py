"""The diagnosis on synthetic logs, each built with one known cause by a scheduler of its own.

The scheduler here shares nothing with the library's. It runs on a timer, and may place at random,
so that no rule of the library repeats it exactly. `diagnosis_test.py SEEDS` prints a tally.
"""

import json
import random
import sys
import tempfile
import unittest
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import harness

NODES, PER_NODE, HOUR, EPOCH = 8, 8, 3600, 1_772_409_600
UNITS = NODES * PER_NODE


@dataclass(frozen=True)
class Site:
    cause: str
    load: float = 0.55  # Of the work, without staging.
    sizes: tuple[int, ...] = (1, 1, 2, 2, 4, 8, 8, 16)
    backfill: str = "easy"  # Of jobs that end in time. Or "none", or "greedy".
    placement: str = "pack"  # Or "spread", "random" or "exclusive".
    user_gpus: int = UNITS
    user_jobs: int = UNITS
    padding: int = 0  # Hours that every job asks for, if more than its own estimate.
    stalled: float = 0  # The share of each run spent waiting for data, which metrics show.
    readings: int = 2  # Of that share, in each job that has any.
    staging: int = 0  # Seconds for which nodes are held before the recorded start.
    hold: int = 0  # The mean of a wait that has nothing to do with the cluster.
    reason: str = "None"
    node_list: bool = True
    burst: bool = False  # A long job and a whole-cluster job arrive ahead of each day's others.


SITES = {
    "too much work": Site("shortage", load=0.97),
    "too much work, first come": Site("shortage", load=1.15, backfill="none"),
    "too much work, greedy": Site("shortage", load=1.0, backfill="greedy", sizes=(1, 2, 4)),
    "awkward sizes": Site("fragmentation", load=0.6, sizes=(5, 5, 6)),
    "spreading": Site("fragmentation", placement="spread", sizes=(1,) * 10 + (8,), load=0.45),
    "spreading, no node lists": Site("fragmentation", placement="spread", sizes=(1,) * 10 + (8,),
                                     load=0.45, node_list=False),
    "random nodes": Site("fragmentation", placement="random", sizes=(1,) * 10 + (8,), load=0.45,
                         backfill="greedy"),
    "exclusive nodes": Site("fragmentation", placement="exclusive", sizes=(1, 2, 4, 8), load=0.42),
    "loader stalls": Site("data path", load=0.5, stalled=0.45),
    "a glance at stalls": Site("data path", load=0.5, stalled=0.45, readings=1),
    "staging": Site("data path", load=0.5, staging=2 * HOUR),
    "strict first come": Site("policy", backfill="none", load=0.25, sizes=(1, 2, 4), burst=True),
    "a cap on a user's GPUs": Site("policy", user_gpus=16),
    "a cap on a user's jobs": Site("policy", user_jobs=3),
    "a cap that the log names": Site("policy", load=0.3, hold=5 * HOUR,
                                     reason="QOSMaxGRESPerUser"),
    "inflated limits": Site("time limits", load=0.25, sizes=(1, 2, 4), burst=True, padding=48),
    "holds": Site("unexplained", load=0.3, hold=5 * HOUR),
}


@dataclass
class Job:
    submit: int
    size: int
    run: int
    limit: int
    user: int
    ready: int = 0
    start: int = 0
    end: int = 0
    nodes: list[int] = field(default_factory=list)


def make_jobs(site: Site, draw: random.Random, days: int = 16) -> list[Job]:
    mean_run = 3 * HOUR
    rate = site.load * UNITS / (sum(site.sizes) / len(site.sizes) * mean_run)
    jobs, now = [], 0.0
    while (now := now + draw.expovariate(rate)) < days * 24 * HOUR:
        run = int(mean_run * draw.uniform(0.2, 1.8) / (1 - site.stalled))
        limit = max(int(run * draw.uniform(1.1, 1.5)), site.padding * HOUR) // 60 * 60
        user = 0 if draw.random() < 0.5 else draw.randint(1, 5)
        jobs.append(Job(int(now), draw.choice(site.sizes), run, limit, user))
    for day in range(days if site.burst else 0):
        jobs.append(Job(day * 24 * HOUR, 8, 14 * HOUR, 14 * HOUR, 6))
        jobs.append(Job(day * 24 * HOUR + 60, UNITS, HOUR // 2, HOUR // 2, 7))
    for job in jobs:
        job.ready = job.submit + int(site.hold * draw.uniform(0, 2))
    return sorted(jobs, key=lambda job: job.ready)


class Scheduler:
    def __init__(self, site: Site, draw: random.Random) -> None:
        self.site, self.draw = site, draw
        self.free = [PER_NODE] * NODES
        self.running: list[Job] = []

    def taken(self, job: Job) -> int:
        return PER_NODE if self.site.placement == "exclusive" else min(job.size, PER_NODE)

    def nodes_for(self, job: Job, free: list[int]) -> list[int]:
        fit = [node for node in range(NODES) if free[node] >= self.taken(job)]
        if self.site.placement == "random":
            self.draw.shuffle(fit)
        else:
            fit.sort(key=lambda node: free[node], reverse=self.site.placement == "spread")
        count = -(-job.size // PER_NODE)
        return fit[:count] if len(fit) >= count else []

    def shadow(self, head: Job) -> int:
        free = list(self.free)
        for job in sorted(self.running, key=lambda job: job.start + job.limit):
            for node in job.nodes:
                free[node] += self.taken(job)
            if self.nodes_for(head, free):
                return job.start + job.limit
        raise AssertionError("the job never fits")

    def schedule(self, queue: list[Job], now: int) -> None:
        shadow = None
        for job in list(queue):
            own = [other.size for other in self.running if other.user == job.user]
            if len(own) >= self.site.user_jobs or sum(own) + job.size > self.site.user_gpus:
                continue
            nodes = self.nodes_for(job, self.free)
            if nodes and (shadow is None or now + self.site.staging + job.limit <= shadow):
                job.start, job.nodes = now + self.site.staging, nodes
                job.end = job.start + job.run
                for node in nodes:
                    self.free[node] -= self.taken(job)
                self.running.append(job)
                queue.remove(job)
            elif self.site.backfill == "none":
                return
            elif self.site.backfill == "easy" and shadow is None:
                shadow = self.shadow(job)

    def run(self, jobs: list[Job]) -> None:
        coming, queue = jobs[::-1], list[Job]()
        while coming or queue:
            now = min([job.end for job in self.running] + [job.ready for job in coming[-1:]])
            now = -(-now // 30) * 30
            for job in [job for job in self.running if job.end <= now]:
                self.running.remove(job)
                for node in job.nodes:
                    self.free[node] += self.taken(job)
            while coming and coming[-1].ready <= now:
                queue.append(coming.pop())
            self.schedule(queue, now)


def write_exports(site: Site, seed: int, folder: Path) -> None:
    draw = random.Random(seed)
    jobs = make_jobs(site, draw)
    Scheduler(site, draw).run(jobs)
    lines = ["JobID|User|Submit|Start|ElapsedRaw|TimelimitRaw|AllocTRES|Reason|NodeList"]
    for number, job in enumerate(jobs, 1):
        nodes = ",".join(f"gpu{node}" for node in job.nodes) if site.node_list else ""
        lines.append(f"{number}|u{job.user}|{EPOCH + job.submit}|{EPOCH + job.start}|{job.run}|"
                     f"{job.limit // 60}|cpu={job.size},gres/gpu={job.size},node={len(job.nodes)}|"
                     f"{site.reason}|{nodes}")
    (folder / "sacct.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    if site.stalled:
        series = [{"metric": {"__name__": "job_loader_stall_ratio", "jobid": str(number)},
                   "values": [[EPOCH + time, str(site.stalled)]
                              for time in (job.start, job.end - 60)[:site.readings]]}
                  for number, job in enumerate(jobs, 1) if number % 3 == 0]
        reply = {"status": "success", "data": {"resultType": "matrix", "result": series}}
        (folder / "stalls.json").write_text(json.dumps(reply), encoding="utf-8")


def review(site: Site, seed: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        write_exports(site, seed, Path(folder))
        (row,) = harness.validate("diagnosis", folder, UNITS)
    return row


class Diagnosis(unittest.TestCase):
    def test_the_cause_that_a_log_was_built_with_is_named(self) -> None:
        for name, site in SITES.items():
            for seed in (1, 2):
                with self.subTest(name, seed=seed):
                    row = review(site, seed)
                    self.assertEqual(row["cause"], site.cause, row)
                    self.assertEqual(row["verdict"] == "buy", site.cause == "shortage", row)
                    if site.user_gpus == site.user_jobs == UNITS:
                        self.assertEqual(row["caps"], "0")

    def test_a_cap_is_not_bought_off(self) -> None:
        capped = review(replace(SITES["a cap on a user's jobs"], load=0.45, user_jobs=2), 1)
        self.assertEqual(capped["verdict"], "remedy")
        self.assertLessEqual(int(capped["remedied_size"]), UNITS)


def tally(seeds: int) -> None:
    for name, site in SITES.items():
        found = Counter(review(site, seed)["cause"] for seed in range(101, 101 + seeds))
        print(f"{name}: {found.pop(site.cause, 0)} of {seeds}", dict(found) or "")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].isdigit():
        tally(int(sys.argv[1]))
    else:
        unittest.main()
