"""Runs a program in another process and reports what happened. Knows nothing of marks.

Who runs where:

- The modules of this folder run in the trusted worker. `Sandbox` starts guests, and `Guest`
  sends requests to one and watches its time, memory and scratch folder from outside.
- The modules of `inside/` run in the guest, next to the student's code. Nothing they say is
  trusted: `replies` checks the shape of each message.
- `wire` runs on both sides. It turns plain values into tagged JSON and back.
"""
