"""One loaded program, the student's or the solution: its calls, runs, values and crashes."""
