// Starts two Pythons in the page's worker: one for the checks, and one for the student's programs.
// The first message brings the page's parts. Each later one is a request of kit/page/requests.py.

const ANNOUNCE_MILLISECONDS = 300;
const USUAL_START_MILLISECONDS = 1000;

let requests;
onmessage = async ({ data }) => {
  try {
    if (requests) return postMessage({ reply: JSON.parse(requests.answer(data)) });
    await start(data.parts, data.prepare);
  } catch (error) {
    postMessage({ fault: String(error.message ?? error) });
  }
};

async function start(packed, prepare) {
  const unpacking = Object.entries(packed).map(async ([name, text]) => [name, await unpacked(text)]);
  const parts = Object.fromEntries(await Promise.all(unpacking));
  const text = (name) => new TextDecoder().decode(parts[name]);
  const { loadPyodide } = await import(`data:text/javascript,${encodeURIComponent(text("loader"))}`);
  const startPython = await pythonStarter(loadPyodide, text("glue"), parts.wasm);

  // The name of a zip says which Python it is for, and the folder in which it belongs.
  function filled(python, role) {
    for (const [name, zip] of Object.entries(parts)) {
      const [owner, extractDir] = name.split(" ");
      if ([role, "both"].includes(owner)) python.unpackArchive(zip, "zip", { extractDir });
    }
    return python;
  }

  const before = performance.now();
  const first = await startPython(parts.library, {}, { _makeSnapshot: true });
  // Time limits go by the clock here, so they grow on a machine that is slow or busy.
  const slowness = Math.min(Math.max((performance.now() - before) / USUAL_START_MILLISECONDS, 1), 10);
  const second = await startPython(parts.library, {}, { _loadSnapshot: first.makeMemorySnapshot() });
  const [guests, engine] = [new Guests(filled(first, "guest"), prepare, slowness), filled(second, "engine")];
  engine.runPython("import sys; sys.path[:] = ['/engine', *filter(None, sys.path)]");
  const { PageRequests } = engine.pyimport("grader.kit.page.requests");
  requests = PageRequests("/kit", guests, announcer(), (events) => postMessage({ events }));
  postMessage({ reply: { slowness } });
}

// Returns a function that tells the page which moment a guest has reached, or 0 if none is at work.
function announcer() {
  let [last, when] = [0, 0];
  return (moment) => {
    if (moment === last && performance.now() - when < ANNOUNCE_MILLISECONDS) return;
    [last, when] = [moment, performance.now()];
    postMessage({ workingOn: moment });
  };
}
