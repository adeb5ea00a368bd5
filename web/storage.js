// What survives a reload. Every page writes its edits under its own name, and holds a lock of that
// name for as long as it lives, so that other pages can tell edits in use from edits left behind.

const PREFIX = "life/";
const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
let journals = 0;

/**
 * Turns the browser's reasons for refusing into plain words.
 * @template T
 * @param {() => T} access
 */
function attempt(access) {
  try {
    return access();
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(isFull ? "the browser's storage is full" : "the browser refuses storage", { cause: error });
  }
}

/** @param {string} name */
export function stored(name) {
  const entry = attempt(() => localStorage.getItem(PREFIX + name));
  return entry === null ? undefined : Uint8Array.from(atob(entry.split(" ")[1] ?? ""), (it) => it.charCodeAt(0));
}

/**
 * An entry is the time of writing, a space, and the bytes in base64.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function store(name, bytes) {
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  attempt(() => localStorage.setItem(PREFIX + name, `${Date.now()} ${text}`));
}

/**
 * Stores a tab's edits, and returns their name. Without one, they get a new one.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function keep(name, bytes) {
  name ||= `edits/${page}/${journals++}`;
  store(name, bytes);
  return name;
}

/** @param {string} name */
export function forget(name) {
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/** Takes this page's lock, and lists the edits of pages that have ended, the newest first. */
export async function leftovers() {
  const before = attempt(() => sessionStorage.getItem(`${PREFIX}page`));
  attempt(() => sessionStorage.setItem(`${PREFIX}page`, page));
  /** @type {(string | undefined)[]} */
  let living = [];
  // A site that is served without HTTPS has no locks. Another page's edits may then be offered too early.
  if (navigator.locks) {
    void navigator.locks.request(page, () => new Promise(() => {}));
    if (before) {
      // The page that this one replaces may still be letting go.
      await navigator.locks.request(before, { signal: AbortSignal.timeout(300) }, () => {}).catch(() => {});
    }
    living = (await navigator.locks.query()).held?.map((lock) => lock.name) ?? [];
  }
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(`${PREFIX}edits/`) && !living.includes(key.split("/")[2]))
    .map((key) => ({
      name: key.slice(PREFIX.length),
      milliseconds: Math.max(0, Date.now() - parseInt(localStorage.getItem(key) ?? "")) || 0,
      is_own: key.split("/")[2] === before,
    }))
    .sort((a, b) => a.milliseconds - b.milliseconds);
}
