// What the program can ask of the browser, by name. src/shell/io/browser/host.rs makes the calls.

import * as storage from "./storage.js";

/** The same as the program's own limit. A larger file is not even loaded. */
const MOST_FILE_BYTES = 64 << 20;

/** @typedef {(name: string, data: Uint8Array<ArrayBuffer>) => Uint8Array | string | void} Service */

/**
 * Files and the clipboard.
 * @param {HTMLInputElement} picker
 * @param {(report: object) => void} report
 * @returns {Record<string, Service>}
 */
export function services(picker, report) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  /** @type {string | Error | Promise<unknown> | undefined} what has been pasted, or is about to be */
  let pasted;

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error("it is larger than the page's limit of 64 MiB");
      files.set(file.name, new Uint8Array(await file.arrayBuffer()));
      report({ kind: "file", name: file.name });
    } catch (error) {
      report({ kind: "trouble", text: `${file.name}: ${error instanceof Error ? error.message : error}` });
    }
  }

  /** @param {DataTransfer | null} transfer */
  function receive(transfer) {
    if (transfer?.files.length) return void open(transfer.files[0]);
    pasted = transfer?.getData("text/plain") ?? "";
    report({ kind: "key", key: "v", code: "KeyV", ctrl: true, shift: false });
  }

  picker.addEventListener("change", () => open(picker.files?.[0]).then(() => (picker.value = "")));
  addEventListener("paste", (event) => (event.preventDefault(), receive(event.clipboardData)));
  addEventListener("drop", (event) => (event.preventDefault(), receive(event.dataTransfer)));
  addEventListener("dragover", (event) => event.preventDefault());

  return {
    stored: storage.stored,
    store: storage.store,
    keep: storage.keep,
    forget: storage.forget,
    log: (line) => console.log(line),
    pick: () => picker.click(),
    file(name) {
      const bytes = files.get(name);
      files.delete(name);
      return bytes;
    },
    download(name, data) {
      const href = URL.createObjectURL(new Blob([data]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    copy(_, data) {
      const text = new TextDecoder().decode(data);
      // An iframe, or a site without HTTPS, may have no right to the clipboard.
      const byHand = () => void prompt("The browser does not let this page copy. Copy this yourself:", text);
      if (navigator.clipboard) navigator.clipboard.writeText(text).catch(byHand);
      else byHand();
    },
    paste() {
      const refused = () => (pasted = new Error("the browser does not let this page paste: press Ctrl+V"));
      pasted ??= navigator.clipboard?.readText().then((text) => (pasted = text), refused) ?? refused();
      if (pasted instanceof Promise) return undefined;
      const answer = pasted;
      pasted = undefined;
      if (answer instanceof Error) throw answer;
      return answer;
    },
  };
}

/**
 * The module's imports for calling `table`.
 * @param {Record<string, Service>} table
 * @param {() => WebAssembly.Memory} memory
 */
export function host(table, memory) {
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(memory().buffer, address >>> 0, length);
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  return {
    /** @type {(request: number, requestLength: number, data: number, length: number) => number} */
    call(request, requestLength, data, length) {
      const [service = "", ...name] = new TextDecoder().decode(bytesAt(request, requestLength)).split(" ");
      try {
        const result = table[service]?.(name.join(" "), bytesAt(data, length));
        if (result === undefined) return -1;
        answer = typeof result === "string" ? new TextEncoder().encode(result) : result;
        return answer.length;
      } catch (error) {
        answer = new TextEncoder().encode(error instanceof Error ? error.message : String(error));
        return -2 - answer.length;
      }
    },
    /** @param {number} address */
    collect: (address) => bytesAt(address, answer.length).set(answer),
  };
}
