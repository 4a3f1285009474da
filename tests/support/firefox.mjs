// Drives an ordinary Firefox over WebDriver BiDi. Playwright needs a patched build, or commands that ESR lacks.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import bundled from "playwright-core/lib/utilsBundle";
import { findOnPath } from "../../scripts/shell.mjs";
import { BUSY } from "./app.mjs";

const PATIENCE = 60_000;

async function connect(process) {
  for await (const line of createInterface(process.stderr)) {
    const address = line.match(/^WebDriver BiDi listening on (\S+)/)?.[1];
    if (!address) continue;
    const socket = new bundled.ws(`${address}/session`);
    return once(socket, "open").then(() => socket);
  }
  throw new Error("Firefox ended before it could be driven");
}

export class Firefox {
  /** Console errors and uncaught exceptions. */
  faults = [];
  /** Holds the profile, the downloads, and any file that a test wants to open. */
  folder = mkdtempSync(join(tmpdir(), "factorflow-"));
  #messages = new EventEmitter();
  #sent = 0;
  #process;
  #socket;
  #context;

  async start(url) {
    const options = ["--headless", "--remote-debugging-port=0", "--profile", this.folder];
    this.#process = spawn(findOnPath("firefox-esr") ?? "firefox", options, { stdio: ["ignore", "ignore", "pipe"] });
    this.#socket = await connect(this.#process);
    this.#process.stderr.resume();
    this.#socket.on("message", (text) => {
      const message = JSON.parse(text);
      this.#messages.emit(message.method ?? `reply ${message.id}`, message);
    });
    this.#messages.on("log.entryAdded", ({ params }) => params.level === "error" && this.faults.push(params.text));
    await this.send("session.new", { capabilities: {} });
    await this.send("session.subscribe", { events: ["log.entryAdded", "browsingContext.downloadEnd"] });
    await this.send("browser.setDownloadBehavior", { downloadBehavior: { type: "allowed", destinationFolder: this.folder } });
    this.#context = (await this.send("browsingContext.create", { type: "tab" })).context;
    await this.send("browsingContext.setViewport", { viewport: { width: 1440, height: 900 } });
    await this.send("browsingContext.navigate", { url, wait: "complete" });
  }

  async send(method, params = {}) {
    const id = ++this.#sent;
    this.#socket.send(JSON.stringify({ id, method, params: { context: this.#context, ...params } }));
    const [{ result, error, message }] = await once(this.#messages, `reply ${id}`);
    if (error) throw new Error(`${method}: ${message}`);
    return result;
  }

  /** Runs `find` in the page until it gives something, which comes back as BiDi's remote value. */
  async #until(find, args) {
    const expression = `(${find})(...${JSON.stringify(args)}) || null`;
    for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
      const { result, exceptionDetails } = await this.send("script.evaluate", { expression, target: { context: this.#context }, awaitPromise: true });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      if (result.type !== "null") return result;
    }
    throw new Error(`Nothing came of ${expression}`);
  }

  /** The first element that matches `selector` and holds `text`, scrolled into view once nothing is being computed or saved. */
  async element(selector, text = "") {
    const find = (selector, text, busy) => {
      const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text) && element.checkVisibility());
      found?.scrollIntoView({ block: "center" });
      return !document.querySelector(busy) && found;
    };
    return { sharedId: (await this.#until(find, [selector, text, BUSY])).sharedId };
  }

  /** What `read` makes of the elements that match `selector`. */
  async read(selector, read) {
    await this.element(selector);
    return JSON.parse((await this.#until(`(selector) => JSON.stringify((${read})([...document.querySelectorAll(selector)]))`, [selector])).value);
  }

  async click(selector, text) {
    const origin = { type: "element", element: await this.element(selector, text) };
    const actions = [{ type: "pointerMove", x: 0, y: 0, origin }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await this.send("input.performActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** The path of the file that `action` downloads. */
  async download(action) {
    const [[{ params }]] = await Promise.all([once(this.#messages, "browsingContext.downloadEnd"), action()]);
    return params.filepath;
  }

  async close() {
    this.#socket?.close();
    if (this.#process?.kill()) await once(this.#process, "exit");
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}
