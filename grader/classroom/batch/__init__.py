"""Maps submissions over an executor: a pool on this machine, or a Dask cluster."""
