"""Count on SLURM through Dask, which replaces its workers as their jobs end.

python jobqueue.py N JOBS CORES MINUTES
"""

import sys

from dask.distributed import Client
from dask_jobqueue import SLURMCluster

import nqueens

if __name__ == "__main__":
    n, jobs, cores, minutes = map(int, sys.argv[1:])
    cluster = SLURMCluster(cores=cores, processes=1, memory=f"{4 * cores}GB", walltime=str(minutes))
    with cluster, Client(cluster) as client:
        cluster.adapt(maximum_jobs=jobs)
        executor = client.get_executor(pure=False)
        print(nqueens.count(n, executor=executor, checkpoint=f"q{n}.jsonl"))
