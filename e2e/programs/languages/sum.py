import sys

import numpy
from mpi4py import MPI

world = MPI.COMM_WORLD
total = numpy.zeros(1)
world.Allreduce(numpy.linalg.solve([[1.0]], [float(world.rank)]), total)
if world.rank == 0:
    print("Python", int(total[0]), flush=True)
if len(sys.argv) > 1:
    world.recv()
