// Measures the page beside the desktop program. Run web/build and `cargo build --release` first.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { act, enter, firstFrame, reaches, start } from "./site.js";

const target = new URL("../../target/", import.meta.url).pathname;
const life = process.env["LIFE"] ?? `${target}release/life`;
const site = await start();

/** @param {string} link */
async function visit(link) {
  const page = await site.browser.newPage({ viewport: { width: 1080, height: 664 } });
  // The page's own clock is used, as a question to the page takes tens of milliseconds to answer.
  await page.addInitScript(() => {
    addEventListener("keydown", () => performance.mark("key"), true);
    const mark = () => performance.mark(`generation ${document.querySelector("canvas")?.dataset["generation"]}`);
    new MutationObserver(mark).observe(document, { subtree: true, attributeFilter: ["data-generation"] });
  });
  await page.goto(site.address + link);
  await firstFrame(page);
  return page;
}

/**
 * Milliseconds from the last key, or with none from the request for the page, to the first frame with this mark.
 * @type {(page: import("./site.js").Page, mark: string) => Promise<number>}
 */
const timeTo = (page, mark) =>
  page.evaluate((mark) => {
    const frame = performance.getEntriesByType("mark").find((it) => it.name.startsWith(mark));
    return (frame?.startTime ?? NaN) - (performance.getEntriesByName("key").at(-1)?.startTime ?? 0);
  }, mark);

/**
 * Frames a second, and the longest wait for one, which is as long as a key can go unanswered.
 * @param {import("./site.js").Page} page
 * @param {() => Promise<unknown>} begin
 */
async function smoothness(page, begin) {
  const measured = page.evaluate(async () => {
    const times = [performance.now()];
    while (performance.now() - (times[0] ?? 0) < 4000) {
      await new Promise(requestAnimationFrame);
      times.push(performance.now());
    }
    const longest = Math.max(...times.slice(1).map((time, index) => time - (times[index] ?? 0)));
    return `${(times.length / 4).toFixed(0)} frames a second, the longest ${longest.toFixed(0)} ms`;
  });
  await begin();
  return measured.finally(() => page.close());
}

const sizes = readdirSync(`${target}web`).map((file) => gzipSync(readFileSync(`${target}web/${file}`)).length);
console.log(`Chromium ${site.browser.version()}; ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB gzipped`);
let page = await visit("#random&start&speed=60");
console.log(`first frame: ${(await timeTo(page, "generation")).toFixed(0)} ms`);
console.log("the usual board:", await smoothness(page, async () => {}));
for (const [link, action] of /** @type {const} */ ([
  ["#source=acorn", "Identify"],
  ["#source=glider-gun", "Discover"],
  ["#source=lidka&speed=max", "Start"],
  ["#random&size=2048&speed=max", "Start"],
])) {
  page = await visit(link);
  console.log(`${action} on ${link}:`, await smoothness(page, () => act(page, action)));
}

for (const [link, line, generations] of /** @type {const} */ ([
  ["#random&size=1024&seed=1", "--random --size 1024 --seed 1", 50000],
  ["#source=noahs-ark", "noahs-ark", 2 ** 40],
  ["#source=lidka", "lidka", 2 ** 40],
])) {
  let [native, web] = [Infinity, Infinity];
  for (let run = 0; run < 3; run++) {
    const began = performance.now();
    execFileSync(life, `run ${line} -n ${generations} --threads 1 --simd avx2 --json`.split(" "));
    native = Math.min(native, performance.now() - began);
    page = await visit(link);
    await page.keyboard.press("Control+g");
    await page.keyboard.type(String(generations));
    await enter(page, "");
    await reaches(page, generations);
    web = Math.min(web, await timeTo(page, `generation ${generations}`));
    await page.close();
  }
  console.log(`${line}: ${web.toFixed(0)} ms, ${(native / web).toFixed(2)} of the speed of native AVX2`);
}
await site.stop();
