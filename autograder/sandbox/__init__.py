"""Running students' code where it can see its inputs and nothing else."""
