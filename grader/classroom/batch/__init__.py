"""Shares submissions out among workers: processes on this machine, or a Dask cluster."""
