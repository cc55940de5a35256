// Runs Python in a second thread, so that this one can end the process when the grader has gone.

const worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => Deno.exit(data);
worker.onerror = () => Deno.exit(1);
worker.postMessage(JSON.parse(Deno.args[0]));

// A write to this pipe fails once the grader has gone, even one that is waiting for room.
try {
  for (;;) {
    await new Promise((resume) => (AbortSignal.timeout(250).onabort = resume));
    await Deno.stderr.write(new Uint8Array(1));
  }
} finally {
  Deno.exit(1);
}
