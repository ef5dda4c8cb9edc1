"""Count on MPI ranks. One hands out the work, and each of the others is a worker.

mpiexec -n 65 python -m mpi4py.futures mpi.py N
"""

import sys

from mpi4py.futures import MPIPoolExecutor

import nqueens

if __name__ == "__main__":
    n = int(sys.argv[1])
    with MPIPoolExecutor() as executor:
        print(nqueens.count(n, executor=executor, memory="2GB", checkpoint=f"q{n}.jsonl"))
