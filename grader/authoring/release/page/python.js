// Talks to the worker in which Python runs. Ending that worker is the only sure way to stop a program.

class Stopped extends Error {}

// Decodes and unzips a part of the page. The worker gets this function's source, so it must stand alone.
async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

class Python {
  onEvents = () => {};
  onStart = () => {};
  isReady = false;
  #worker;
  #ready;
  #waiting = null; // the functions that settle the open request
  #stops = 0;
  #stuckMilliseconds;
  #stuckTimer;
  #onStuck = null;

  start() {
    this.isReady = false;
    this.#ready = this.#startWorker();
    this.onStart(this.#ready);
  }

  async #startWorker() {
    // Python's files come last in the page, so that the editor need not wait for them.
    if (document.readyState === "loading") {
      await new Promise((resume) => document.addEventListener("DOMContentLoaded", resume));
    }
    const scripts = [...document.querySelectorAll("script[data-part]")];
    const { worker, ...parts } = Object.fromEntries(scripts.map((one) => [one.dataset.part, one.text]));
    const source = `${unpacked}\n${new TextDecoder().decode(await unpacked(worker))}`;
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.#hear({ fault: event.message ?? "its worker was refused" });
    const { slowness } = await this.#send({ parts, prepare: SETTINGS.prepare });
    this.#stuckMilliseconds = 1000 * SETTINGS.stuckSeconds * slowness;
    this.isReady = true;
  }

  #send(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  #hear({ events, workingOn, reply, fault }) {
    if (events) return this.onEvents(JSON.parse(events));
    clearTimeout(this.#stuckTimer);
    if (workingOn && this.#onStuck) {
      this.#stuckTimer = setTimeout(this.#onStuck, this.#stuckMilliseconds, workingOn);
    }
    if (reply) this.#take().resolve(reply);
    if (fault && this.isReady) this.#restart(new Error(fault));
    else if (fault) this.#take().reject(new Error(fault));
  }

  #take() {
    const waiting = this.#waiting;
    this.#waiting = null;
    return waiting;
  }

  #restart(reason) {
    clearTimeout(this.#stuckTimer);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#take()?.reject(reason);
    this.start();
  }

  async ask(name, given) {
    const stops = this.#stops;
    await this.#ready;
    if (stops !== this.#stops) throw new Stopped();
    return this.#send(JSON.stringify([name, given]));
  }

  // Runs the checks. If a program gets stuck inside one step, the worker is replaced, and the new one
  // is told where it hung.
  async check(texts) {
    const [hung, stuck] = [[], new Error()];
    this.#onStuck = (moment) => {
      hung.push(moment);
      this.#restart(stuck);
    };
    try {
      for (;;) {
        try {
          return await this.ask("check", { texts, hung });
        } catch (error) {
          if (error !== stuck) throw error;
        }
      }
    } finally {
      this.#onStuck = null;
    }
  }

  // Makes the open request, if there is one, fail with `Stopped`.
  stop() {
    this.#stops++;
    if (this.isReady && this.#waiting) this.#restart(new Stopped());
  }
}
