"""One rank spawns workers, which compute pi together. Usage: python pi.py [WORKERS]"""

import math
import sys

from mpi4py import MPI

INTERVALS = 1_000_000
DEFAULT_WORKERS = 3


def lead(count: int) -> None:
    workers = MPI.COMM_SELF.Spawn(sys.executable, args=[__file__], maxprocs=count)
    workers.bcast(INTERVALS, root=MPI.ROOT)
    results: list[tuple[float, str]] = workers.gather(None, root=MPI.ROOT) or []
    workers.Disconnect()

    pi = math.fsum(area for area, _ in results)
    hosts = ",".join(sorted({host for _, host in results}))
    print(f"pi is {pi:.10f} from {len(results)} workers on hosts {hosts}", flush=True)


def work(parent: MPI.Intercomm) -> None:
    """Integrate this worker's share of 4 / (1 + x^2) from 0 to 1, by the midpoint rule."""
    intervals: int = parent.bcast(None, root=0)
    share = range(parent.Get_rank(), intervals, parent.Get_size())
    area = math.fsum(4 / (1 + ((i + 0.5) / intervals) ** 2) for i in share) / intervals
    parent.gather((area, MPI.Get_processor_name()), root=0)
    parent.Disconnect()


def main() -> None:
    parent = MPI.Comm.Get_parent()
    if parent != MPI.COMM_NULL:
        work(parent)
        return
    count = sys.argv[1] if len(sys.argv) > 1 else str(DEFAULT_WORKERS)
    if not count.isdecimal() or int(count) < 1:
        sys.exit(f"pi.py: WORKERS must be a whole number above 0, not {count!r}")
    lead(int(count))


if __name__ == "__main__":
    main()
