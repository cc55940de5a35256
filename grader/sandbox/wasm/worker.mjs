// Reads Pyodide's files, gives up the permission to read, and calls a function of inside/wasm*.py.

import { connect, pythonStarter, sendTicks } from "./python.mjs";

const deno = Deno;
// Without these, Pyodide takes this for a browser's worker, and asks for nothing of Node's.
delete globalThis.Deno;
delete globalThis.process;
// Only the guest's messages may reach standard output. Timers never get a turn, and are slow to load.
globalThis.setTimeout = globalThis.clearTimeout = () => {};
console.log = console.warn = console.error = () => {};

onmessage = async ({ data: job }) => {
  try {
    await run(job);
    postMessage(0);
  } catch (error) {
    if (error instanceof RangeError && error.pyodide_fatal_error) say({ lacks: "deeper recursion" });
    else if (!error.pyodide_fatal_error) say({ problem: String(error.message).slice(-500) });
    postMessage(1);
  }
};

async function run({ files, loader, code, makesSnapshot }) {
  const { loadPyodide } = await import(loader);
  const [glue, sources] = [files.glue, files.sources].map((path) => deno.readTextFileSync(path));
  const [wasm, library, snapshot] = [files.wasm, files.library, files.snapshot].map(
    (path) => path && deno.readFileSync(path),
  );
  deno.permissions.revokeSync({ name: "read" });
  proveConfinement(files.glue);

  const start = await pythonStarter(loadPyodide, glue, wasm);
  const options = { _loadSnapshot: snapshot, _makeSnapshot: makesSnapshot };
  const python = await start(library.buffer, JSON.parse(sources), options);
  connect(python, (bytes) => deno.stdin.readSync(bytes) ?? 0, write);
  if (snapshot) sendTicks(python);
  python.runPython(code);
  if (makesSnapshot) write(python.makeMemorySnapshot());
}

function proveConfinement(file) {
  const attempts = {
    "read a file": () => deno.readFileSync(file),
    "write a file": () => deno.openSync(file, { write: true }),
    "open a socket": () => deno.listen({ hostname: "127.0.0.1", port: 0 }),
    "start a program": () => new deno.Command(file).outputSync(),
    "read the environment": () => deno.env.toObject(),
  };
  for (const [what, attempt] of Object.entries(attempts)) {
    try {
      attempt();
    } catch (error) {
      if (error instanceof deno.errors.NotCapable) continue;
    }
    throw new Error(`a trial guest was not refused when it tried to ${what}`);
  }
}

function write(bytes) {
  for (let done = 0; done < bytes.length; ) done += deno.stdout.writeSync(bytes.subarray(done));
  return bytes.length;
}

function say(aside) {
  write(new TextEncoder().encode(`?${JSON.stringify(aside)}\n`));
}
