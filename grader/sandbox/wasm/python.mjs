// Starts Pyodide from bytes, in a worker of Deno's or of a browser's. It fetches nothing.

const TICK_SIGNAL = 26; // SIGVTALRM, which inside/wasm.py handles
const TICK_MILLISECONDS = 100;
const LOOKS_PER_CLOCK_READING = 20;

// Returns a function that starts a Python. `glue` is the text of pyodide.asm.mjs.
export async function pythonStarter(loadPyodide, glue, wasm) {
  keepTimeInUtc();
  // Deno would take four times as long to import this module as it takes to evaluate it.
  const body = glue.replaceAll("import.meta.url", "''").replace("export default", "return");
  const createPyodideModule = new Function(body)();
  const module = await WebAssembly.compile(wasm);
  WebAssembly.instantiateStreaming = async (response, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });

  // `library` is the zip of the standard library, and `sources` has texts by their paths.
  return async (library, sources, options) => {
    globalThis.fetch = async () => ({ ok: true, arrayBuffer: async () => library });
    const python = await loadPyodide({
      indexURL: "file:///pyodide/",
      createPyodideModule,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1", MPLBACKEND: "Agg" },
      stdin: () => null,
      stdout: () => {},
      stderr: () => {},
      ...options,
    });
    for (const [path, text] of Object.entries(sources)) {
      python.FS.mkdirTree(python.PATH.dirname(path));
      python.FS.writeFile(path, text);
    }
    return python;
  };
}

// Makes /dev/line, over which Python talks to the grader. `read` fills the bytes that it is given,
// `write` takes them, and both return a count.
export function connect(python, read, write) {
  const part = (heap, at, size) => new Uint8Array(heap.buffer, heap.byteOffset + at, size);
  const device = python.FS.makedev(200, 0);
  python.FS.registerDevice(device, {
    open: (stream) => void (stream.seekable = false),
    read: (stream, heap, at, size) => read(part(heap, at, size)),
    write: (stream, heap, at, size) => write(part(heap, at, size)),
  });
  python.FS.mkdev("/dev/line", device);
}

// Gives Python a signal ten times a second while it computes, in place of a thread of its own.
// Python looks for a signal in the first item of this "buffer" every few dozen steps.
export function sendTicks(python) {
  let [looks, last] = [0, performance.now()];
  python.setInterruptBuffer({
    get 0() {
      if (++looks % LOOKS_PER_CLOCK_READING || performance.now() - last < TICK_MILLISECONDS) return 0;
      last = performance.now();
      return TICK_SIGNAL;
    },
    set 0(signal) {},
  });
}

// Pyodide takes local time from Date, and a program's clock must read the same on every machine.
function keepTimeInUtc() {
  globalThis.Date = class extends Date {
    constructor(...parts) {
      super(...(parts.length > 1 ? [Date.UTC(...parts)] : parts));
    }
    getTimezoneOffset() {
      return 0;
    }
  };
  for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
    Date.prototype[`get${part}`] = Date.prototype[`getUTC${part}`];
  }
}
