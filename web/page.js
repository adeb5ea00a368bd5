// Loads the program, and gives it a frame whenever the screen wants one.

import { listen } from "./input.js";
import { host, services } from "./services.js";
import { leftovers } from "./storage.js";
import { scheduler } from "./turns.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function element(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page lacks ${selector}`);
}

const canvas = element("canvas", HTMLCanvasElement);
const field = element("#field", HTMLInputElement);
const [message, notice] = [element("#message", HTMLElement), element("#notice", HTMLElement)];
const screen = canvas.getContext("2d", { alpha: false });

/** @type {import("./turns.js").Exports} */
let program;
const jobs = scheduler(() => program);
/** @type {object[]} */
const reports = [];
let isAlive = false;

/**
 * @param {object} news
 * @param {boolean} isUrgent whether it must be acted on before the event's handler returns
 */
function report(news, isUrgent = false) {
  reports.push(news);
  if (isUrgent) guarded(frame);
}

function frame() {
  const pixels = (/** @type {number} */ length) => Math.round(length * devicePixelRatio);
  program.frame(pixels(canvas.clientWidth), pixels(canvas.clientHeight));
  work();
}

// Between frames, jobs go on in short rounds. A message, unlike a timer, comes back at once.
const nextRound = new MessageChannel();
let isRoundDue = false;
nextRound.port1.onmessage = () => {
  isRoundDue = false;
  guarded(work);
};

function work() {
  if (jobs.round() && !isRoundDue) {
    isRoundDue = true;
    nextRound.port2.postMessage(null);
  }
}

/**
 * A panic leaves the module unusable. Its edits are in storage, and a new page takes them up.
 * @param {() => void} task
 */
function guarded(task) {
  try {
    if (isAlive) task();
  } catch (error) {
    isAlive = false;
    console.error(error);
    if (history.state === "restarted" && performance.now() < 10_000) {
      canvas.hidden = true;
      message.textContent = "Life has stopped twice through a fault of its own. Open it in a new tab to go on.";
    } else {
      // The link goes, in case it was the cause.
      history.replaceState("restarted", "", location.pathname + location.search);
      location.reload();
    }
  }
}

/** @type {import("./services.js").Service} */
function show(json, rgba) {
  /** @type {{ width: number, title: string, notice: string, generation: number, hasField: boolean }} */
  const state = JSON.parse(json);
  const image = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), state.width);
  if (canvas.width !== image.width || canvas.height !== image.height) {
    [canvas.width, canvas.height] = [image.width, image.height];
  }
  screen?.putImageData(image, 0, 0);
  canvas.dataset["generation"] = String(state.generation);
  if (document.title !== state.title) document.title = state.title;
  if (notice.textContent !== state.notice) notice.textContent = state.notice;
  if (state.hasField !== (document.activeElement === field)) (state.hasField ? field : canvas).focus();
}

async function start() {
  const edits = leftovers().catch(() => {
    report({ kind: "trouble", text: "the browser refuses storage, so edits and lessons will not survive a reload" });
    return [];
  });
  const [address] = location.href.split("#");
  const table = {
    ...services(element("#picker", HTMLInputElement), report),
    show,
    input: () => JSON.stringify(reports.splice(0)),
    place: () => JSON.stringify({ address, after_hash: location.hash.slice(1), density: devicePixelRatio }),
    leftovers: () => JSON.stringify(found),
  };
  const imports = { turns: jobs.imports, host: host(table, () => program.memory) };
  // Some hosts send the wrong type for .wasm, and streaming would refuse it.
  const { instance } = await WebAssembly.instantiate(await (await fetch("life.wasm")).arrayBuffer(), imports);
  const found = await edits;
  program = /** @type {import("./turns.js").Exports} */ (/** @type {unknown} */ (instance.exports));
  [isAlive, message.textContent] = [true, ""];

  listen(canvas, field, report);
  addEventListener("hashchange", () => location.reload());
  addEventListener("pagehide", () => report({ kind: "hidden" }, true));
  document.addEventListener("visibilitychange", () => report({ kind: "hidden" }, true));
  (function everyFrame() {
    guarded(frame);
    requestAnimationFrame(everyFrame);
  })();
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

start().catch((error) => (message.textContent = `Life cannot start in this browser: ${error}`));
