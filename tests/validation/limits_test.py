"""Input past a limit is refused at once: `validate` is fed without end, under a 1 GB cap."""

import contextlib
import resource
import subprocess
import unittest

import harness

VALIDATE = harness.BUILD / "tests" / "validate"
# AddressSanitizer reserves terabytes of addresses, so it cannot start under the cap.
SANITIZED = b"__asan_init" in VALIDATE.read_bytes()
SACCT = b"JobID|Elapsed|NCPUS\n1|01:00:00|4\n"
CSV = b"name,duration,gpus\na,1,1\n"
FEW_BYTES = 8 << 20

# What comes first, what then repeats, and the cause that is given.
ENDLESS = [
    (b"", b"x", "limit of 1 MiB"),
    (b"", b"a," * 2000 + b"\n", "limit of 1024"),
    (b"; SWF\n1 0 0 9 1 -1 -1 1 9 -1 1 1 1 1 1 1 1 1\n", b"1 ", "limit of 1 MiB"),
    (SACCT, b"9", "limit of 1 MiB"),
    (SACCT, b"2|" * 2000 + b"\n", "limit of 1024"),
    (CSV, b"2," * 2000 + b"\n", "limit of 1024"),
    (CSV + b'"', b"never closed\n", "limit of 1 MiB"),
    (b'{"meta":', b"[", "limit of 64"),
    (b'{"jobs":[', b'{"a":', "limit of 64"),
    (b'{"jobs":[{"name":"', b"x", "limit of 1 MiB"),
    (b'{"meta":[', b"null,", "limit of 1 MiB"),
    (b'{"jobs":[{"tres":{"allocated":[', b'{"type":"x","count":1},', "limit of 128 KiB"),
]
# The same for exports that are no job logs.
ENDLESS_EVIDENCE = [
    (b"node,gpus\na,1\n", b"x", "limit of 1 MiB"),
    (b"node,gpus\n", b"n[1-999999],1\n", "limit of 200,000 nodes"),
    (b"time,prompt_tokens,output_tokens\n1,2,3\n", b"2," * 2000 + b"\n", "limit of 1024"),
    (b"NODELIST|CPUS\nn1|4\n", b"n", "limit of 1 MiB"),
    (b'{"items":', b"[", "limit of 64"),
    (b'{"status":"', b"x", "limit of 1 MiB"),
]
CASES = [("log", *each) for each in ENDLESS] + [("evidence", *each) for each in ENDLESS_EVIDENCE]


def cap_memory() -> None:
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


class Limits(unittest.TestCase):
    def test_endless_input(self) -> None:
        for command, first, repeated, cause in CASES:
            with self.subTest(first + repeated[:20]), subprocess.Popen(
                [VALIDATE, command, "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE,
                bufsize=0, preexec_fn=cap_memory,
            ) as program:
                assert program.stdin and program.stderr
                fed = 0
                with contextlib.suppress(BrokenPipeError):
                    program.stdin.write(first)
                    while fed < FEW_BYTES:
                        fed += program.stdin.write(repeated * (1 + 65536 // len(repeated)))
                program.stdin.close()
                self.assertIn(cause, program.stderr.read().decode())
                self.assertEqual(program.wait(), 1)
                self.assertLess(fed, FEW_BYTES)


if __name__ == "__main__":
    unittest.main()
