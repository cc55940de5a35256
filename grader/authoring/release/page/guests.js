// Runs all the guests of a page in one Python, by swapping images of its memory and its files.
//
// A page has no way to make one thread wait for another, so a guest cannot wait for its next line.
// When it tries to, its work is discarded. Once the line comes, the guest is restored from its image
// and repeats the request.

const WAITS = new Error("The guest waits for a line that has not been sent yet.");
const DROPPED = new Error("The guest has been stopped.");

export class Guests {
  #python;
  #module;
  #slowness;
  #step;
  #fresh;
  #known = new Map(); // Each guest has an image from between two requests, and the lines sent since.
  #present = null; // the guest whose state in memory is newer than its image
  #unread = [];
  #hear = null;
  #since = 0; // when the guest began to read the latest line

  // `prepare` is Python that defines `sys._step`, which answers one request.
  // Times are divided by `slowness`.
  constructor(python, prepare, slowness) {
    [this.#python, this.#module, this.#slowness] = [python, python._module, slowness];
    connect(python, (bytes) => this.#read(bytes), (bytes) => this.#write(bytes));
    python.runPython(prepare);
    sendTicks(python);
    this.#step = this.#module.stringToNewUTF8("__import__('sys')._step()");
    this.#fresh = this.#image();
  }

  // Sends a line, and lets the guest work until it waits or ends. `hear` gets what it writes, the
  // seconds since it read that line, and its memory in bytes. It returns true to stop the guest.
  // The result says whether the guest ran out of stack.
  exchange(id, line, hear) {
    if (!this.#known.has(id)) this.#known.set(id, { image: this.#fresh, lines: [] });
    const [guest, before] = [this.#known.get(id), this.#present];
    if (before) before.image = this.#image(before.image === this.#fresh ? null : before.image);
    if (before !== guest) this.#restore(guest.image);
    guest.lines.push(new TextEncoder().encode(line));
    [this.#unread, this.#hear, this.#present] = [[...guest.lines], hear, null];
    const stack = this.#module.stackSave();
    try {
      // Pyodide's own `runPython` would treat an exception from JavaScript as fatal.
      this.#module._PyRun_SimpleString(this.#step);
      guest.lines = [];
      if (this.#known.has(id)) this.#present = guest;
    } catch (error) {
      return error instanceof RangeError || error.name === "InternalError";
    } finally {
      this.#module.stackRestore(stack);
    }
    return false;
  }

  forget(id) {
    if (this.#present === this.#known.get(id)) this.#present = null;
    this.#known.delete(id);
  }

  #read(bytes) {
    if (!this.#unread.length) throw WAITS;
    const part = this.#unread[0].subarray(0, bytes.length);
    bytes.set(part);
    this.#unread[0] = this.#unread[0].subarray(part.length);
    if (!this.#unread[0].length) this.#unread.shift();
    this.#since = performance.now();
    return part.length;
  }

  #write(bytes) {
    const isRepeated = this.#unread.length > 0;
    const text = isRepeated ? "" : new TextDecoder().decode(bytes);
    const seconds = (performance.now() - this.#since) / 1000 / this.#slowness;
    if (this.#hear(text, seconds, this.#module._sbrk(0) >>> 0)) throw DROPPED;
    return bytes.length;
  }

  // Copies Python's memory and files. It reuses the buffer of a `spare` image if that is large enough.
  #image(spare) {
    const { FS } = this.#python;
    const size = this.#module._sbrk(0) >>> 0;
    const room = spare?.memory.buffer.byteLength >= size ? spare.memory.buffer : size + 2 ** 22;
    const memory = new Uint8Array(room).subarray(0, size);
    memory.set(this.#module.HEAPU8.subarray(0, size));
    const streams = [...FS.streams];
    const open = streams.filter(Boolean).flatMap((stream) => [stream, stream.shared]);
    const nodes = this.#scratchNodes();
    const objects = [...open, ...nodes].map((object) => [object, copied(object)]);
    return { memory, streams, nodes, objects, folder: FS.currentPath };
  }

  #restore({ memory, streams, nodes, objects, folder }) {
    const { FS } = this.#python;
    this.#module.HEAPU8.set(memory);
    this.#scratchNodes().forEach((node) => FS.hashRemoveNode(node));
    objects.forEach(([object, fields]) => Object.assign(object, copied(fields)));
    nodes.forEach((node) => FS.hashAddNode(node));
    [FS.streams, FS.currentPath] = [[...streams], folder];
  }

  // Lists the files and folders that a guest can change.
  #scratchNodes() {
    const { FS } = this.#python;
    const nodes = [FS.lookupPath("/tmp").node];
    for (const node of nodes) if (FS.isDir(node.mode)) nodes.push(...Object.values(node.contents));
    return nodes;
  }
}

// Copies an object of Emscripten's file system, with the bytes of a file or the names of a folder.
function copied(object) {
  const { contents } = object;
  return { ...object, ...(contents && { contents: ArrayBuffer.isView(contents) ? contents.slice() : { ...contents } }) };
}
