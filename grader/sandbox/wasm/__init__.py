"""Runs guests in Pyodide, which is CPython compiled to WebAssembly, confined by Deno.

`launcher.py` starts them. Each is a Deno process, in which `main.mjs` starts `worker.mjs`. That
gives up its rights, and runs `inside/wasm.py` in the Python that `python.mjs` starts.
"""
