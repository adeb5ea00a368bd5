// Serves target/web under a path, as any static host might, and opens it in Chromium.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function start() {
  const server = createServer(async (request, response) => {
    if (request.url === "/lesson.html") {
      return response.end('<!doctype html><iframe src="school/life/#source=pulsar" width="700" height="500"></iframe>');
    }
    const name = request.url?.match(/^\/school\/life\/([\w.]*)$/)?.[1];
    const file = name === "" ? "index.html" : String(name);
    const bytes = await readFile(new URL(`../../target/web/${file}`, import.meta.url)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  const executablePath = process.env["CHROMIUM"] ?? "/usr/bin/chromium";
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const stop = async () => {
    await browser.close();
    server.closeAllConnections();
    server.close();
  };
  return { browser, origin, address: `${origin}/school/life/`, stop };
}

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page | import("playwright-core").Frame} page */
export const firstFrame = (page) => page.waitForSelector("canvas[data-generation]");

/** @type {(page: Page, generation: number) => Promise<unknown>} */
export const reaches = (page, generation) =>
  page.waitForFunction((it) => Number(document.querySelector("canvas")?.dataset["generation"]) >= it, generation);

/**
 * Does an action by its name, through Find.
 * @param {Page} page
 * @param {string} name
 */
export async function act(page, name) {
  await page.keyboard.press("Control+k");
  await enter(page, name);
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function enter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}
