// The page as people use it, in a real browser. Run web/build first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { act, enter, firstFrame, reaches, start } from "./site.js";

/** @typedef {import("./site.js").Page} Page */

const site = await start();
after(site.stop);
const life = process.env["LIFE"] ?? new URL("../../target/debug/life", import.meta.url).pathname;

/** @param {import("playwright-core").BrowserContextOptions} options */
async function newUser(options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const user = await site.browser.newContext({ viewport: { width: 1080, height: 664 }, permissions, ...options });
  user.on("request", (request) => assert.match(request.url(), new RegExp(`^(blob:)?${site.origin}`)));
  return user;
}

/**
 * @param {string} link what follows the address
 * @param {import("playwright-core").BrowserContext} [user]
 */
async function visit(link, user) {
  const page = await (user ?? (await newUser())).newPage();
  await page.goto(site.address + link);
  await firstFrame(page);
  return page;
}

/** @type {(page: Page, text: string) => Promise<void>} */
const notice = (page, text) => page.locator("#notice", { hasText: text }).waitFor({ state: "attached" });
/** @type {(page: Page, title: string) => Promise<unknown>} */
const titled = (page, title) => page.waitForFunction((it) => document.title.startsWith(it), title);

/** @type {(page: Page, action: string) => Promise<string>} */
async function copied(page, action) {
  await page.bringToFront();
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await act(page, action);
  for (let tries = 0; tries < 300; tries++) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text !== "nothing yet") return text;
    await page.waitForTimeout(50);
  }
  throw new Error(`${action} copied nothing`);
}

/** @type {(page: Page) => Promise<string | undefined>} the last line of the pattern's RLE */
const cells = async (page) => (await copied(page, "Copy")).trim().split("\n").at(-1);

/** @type {(page: Page, count: number) => Promise<unknown>} */
const journals = (page, count) =>
  page.waitForFunction((it) => Object.keys(localStorage).filter((key) => key.includes("edits")).length === it, count);

/** @type {(page: Page, count: number) => Promise<void>} in a row, where a cell is 10 pixels */
async function draw(page, count) {
  for (let index = 0; index < count; index++) await page.mouse.click(305 + 10 * index, 305);
}

test("cells are drawn and run, and each of two pages gets its own back after a reload", async () => {
  const user = await newUser();
  const [first, second] = [await visit("#grain=10", user), await visit("#grain=10&live-color=teal", user)];
  await draw(second, 2);
  await first.bringToFront();
  await draw(first, 3);
  await first.keyboard.press(".");
  assert.equal(await cells(first), "o$o$o!");
  await first.keyboard.press("Space");
  await reaches(first, 5);
  await journals(first, 2);
  for (const [page, expected] of /** @type {const} */ ([[first, "3o!"], [second, "2o!"]])) {
    await page.bringToFront();
    await page.reload();
    await firstFrame(page);
    await page.waitForTimeout(500);
    assert.equal(await cells(page), expected);
  }
  await user.close();
});

test("a rule that is looked up in a table gives the same cells as on the desktop", async () => {
  const rule = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";
  const body = (/** @type {string} */ rle) => rle.split("\n").filter((line) => !/^[#x]/.test(line)).join("");
  for (const topology of ["plane", "torus"]) {
    const flags = ["random", "seed=1", "size=40", `rule=${rule}`, `topology=${topology}`];
    const page = await visit(`#${flags.join("&")}`);
    for (const generation of [1, 2, 3]) {
      await page.keyboard.press(".");
      await reaches(page, generation);
    }
    const expected = execFileSync(life, ["run", ...flags.map((flag) => `--${flag}`), "-n", "3", "-o", "-"], { encoding: "utf8" });
    assert.equal(body(await copied(page, "Copy")), body(expected));
    await page.context().close();
  }
});

test("a lesson is taken, and is still done after a reload", async () => {
  const page = await visit("");
  await act(page, "Learn");
  await page.keyboard.press("Enter");
  await titled(page, "One cell");
  // The first press shows the cursor on the lone cell.
  for (const key of ["Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForFunction(() => atob(localStorage["life/preferences"]?.split(" ")[1] ?? "").includes("company"));
  await page.goto(site.address + "index.html");
  await firstFrame(page);
  await act(page, "Learn");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => document.title !== "Life" && !document.title.startsWith("One cell"));
  await page.context().close();
});

test("a task goes out as a link, comes back as one, and is marked on the desktop", async () => {
  const task = "#N <b>Blink</b>\n#C Goal: oscillator; period 2\nx = 2, y = 1, rule = B3/S23\n2o!";
  const handed = `#pattern=1.${gzipSync(task).toString("base64url")}`;
  const pupil = await visit(handed);
  await titled(pupil, "<b>Blink</b>");
  for (const key of ["Enter", "Shift+ArrowRight", "Enter"]) await pupil.keyboard.press(key);
  await act(pupil, "Share");
  await enter(pupil, "Zoë");
  const answer = await copied(pupil, "Share");
  assert.ok(answer.startsWith(`${site.address}#pattern=1.`));

  const teacher = await visit(answer.slice(site.address.length));
  assert.equal(await cells(teacher), "3o!");
  const [mark] = JSON.parse(execFileSync(life, ["check", site.address + handed, answer, "--json"], { encoding: "utf8" }));
  assert.deepEqual([mark.author, mark.passed], ["Zoë", true]);
  for (const page of [pupil, teacher]) await page.context().close();
});

test("a bad link says what is wrong, and leaves a board to use", async () => {
  const whole = gzipSync("3o!").toString("base64url");
  for (const [link, cause] of /** @type {const} */ ([
    [`#pattern=1.${whole.slice(0, 24)}`, "cut short"],
    [`#pattern=9.${whole}`, "newer release"],
    ["#size=9000", "4096"],
    ["#colour=red", "--colour"],
  ])) {
    const page = await visit(link);
    await notice(page, cause);
    await page.context().close();
  }
});

test("files are opened by the picker, a drop and a paste, and saved as downloads", async () => {
  const page = await visit("");
  const chooser = page.waitForEvent("filechooser");
  await page.waitForTimeout(200);
  await page.keyboard.press("Control+o");
  await (await chooser).setFiles({ name: "my row.cells", mimeType: "text/plain", buffer: Buffer.from("!Name: Row\nOOO") });
  await titled(page, "Row");
  for (const [name, start] of /** @type {const} */ ([["a.rle", "#N Row"], ["a.png", "PNG"], ["a.gif", "GIF89a"]])) {
    const download = page.waitForEvent("download");
    for (const key of ["Control+s", "Control+a"]) await page.keyboard.press(key);
    await enter(page, name);
    assert.equal((await download).suggestedFilename(), name);
    assert.ok((await readFile(await (await download).path(), "latin1")).slice(0, 40).includes(start));
    await notice(page, name);
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["#N Dropped\n2o$2o!"], "block.rle"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await titled(page, "Dropped");
  await act(page, "New tab");
  await page.evaluate(() => navigator.clipboard.writeText("#N Pasted\n3o$o$bo!"));
  await page.keyboard.press("Control+v");
  await titled(page, "Pasted");
  await page.context().close();
});

test("on a phone one finger draws, two pinch, and a field takes the screen's keyboard", async () => {
  const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
  const page = await visit("#grain=10&topology=plane", await newUser(phone));
  assert.equal(await page.evaluate(() => document.querySelector("canvas")?.width), 1170);
  const devtools = await page.context().newCDPSession(page);
  /** @type {(from: number[], to: number[], y: number) => Promise<void>} each finger's x */
  async function swipe(from, to, y) {
    const points = (/** @type {number[]} */ xs) => xs.map((x, id) => ({ x, y, id }));
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(from) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(to) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await swipe([100], [190], 200);
  assert.equal(await cells(page), "10o!");
  await act(page, "Clear");
  await swipe([170, 220], [70, 320], 200);
  await swipe([100], [190], 200);
  assert.match(String(await cells(page)), /^[2-5]o!$/);

  await page.keyboard.press("Control+k");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "field");
  await page.keyboard.insertText("theme");
  await page.keyboard.press("Enter");
  await notice(page, "Theme");
  await page.context().close();
});

test("keys are answered while a search and top speed never end", async () => {
  const page = await visit("#random&size=1024&speed=max&start");
  await page.keyboard.press("i");
  await act(page, "Discover");
  await page.waitForTimeout(1000);
  await page.keyboard.press("Escape");
  await act(page, "Theme");
  await notice(page, "Theme");
  assert.ok(Number(await page.getAttribute("canvas", "data-generation")) > 10);
  await page.context().close();
});

test("after a fault the page starts again with the edits", async () => {
  const page = await visit("#grain=10");
  await draw(page, 1);
  await journals(page, 1);
  const reloaded = page.waitForEvent("load");
  // An answer that is no JSON makes the program panic.
  await page.evaluate(() => void (JSON.stringify = () => "?"));
  await reloaded;
  await firstFrame(page);
  await page.waitForTimeout(500);
  assert.equal(await cells(page), "o!");
  await page.context().close();
});

test("it works in an iframe, offline, and where storage is refused", async () => {
  const page = await visit("");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.goto(`${site.origin}/lesson.html`);
  const frame = page.frames()[1];
  assert.ok(frame);
  await firstFrame(frame);
  assert.equal(await frame.title(), "Pulsar - Life");

  await page.context().setOffline(true);
  await page.addInitScript(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.goto(site.address + "#source=glider");
  await titled(page, "Glider");
  await notice(page, "refuses storage");
  await page.context().close();
});
