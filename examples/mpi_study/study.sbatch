#!/bin/bash
# Build with `examples/run mpi_study --help`, then from the project's root:
#   sbatch examples/mpi_study/study.sbatch [FUTURES]
# The job's output is the CSV. Add your site's partition, account and MPI module.
#SBATCH --job-name=plenum-study
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --mem=2G
#SBATCH --time=00:10:00
#SBATCH --output=study-%j.csv
#SBATCH --error=study-%j.err
set -euo pipefail

# One rank a node, unbound so that its threads spread over the task's cores.
mpirun -np "$SLURM_NTASKS" --bind-to none "${MPI_STUDY:-build/examples/mpi_study}" \
  --futures "${1:-100000000}" --threads "$SLURM_CPUS_PER_TASK"
