import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { until } from "../support/until.ts";
import { holding } from "./tabs.ts";

const TIDE_WORDS =
  /\b(tides?|(is)?lands?|dock\w*|sail\w*|harvest\w*|gather\w*|craft\w*|recipes?|a?shore|aboard|pier|seas?|home|guards?|pets?|pace)\b/gi;

/** Runs in the page. It notes all that is ever written: in the document, in its labels and on a canvas. */
function noteWords() {
  window.written = new Set();
  new MutationObserver(() => {
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) window.written.add(texts.currentNode.data);
    for (const label of ["aria-label", "title", "placeholder"])
      for (const each of document.querySelectorAll(`[${label}]`))
        window.written.add(each.getAttribute(label));
  }).observe(document, { subtree: true, childList: true, characterData: true });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.written.add(text);
    fillText.call(this, text, ...rest);
  };
}

export async function readingDevice(tabs, options) {
  const device = await tabs.device(options);
  await device.addInitScript(noteWords);
  return device;
}

/** `known` are words that the page must have shown, which proves that it was being read. */
export async function expectNoTideWords(page, ...known) {
  const written = await page.evaluate(() => [...window.written]);
  expect(written).toEqual(expect.arrayContaining(known));
  expect(written.filter((text) => text.match(TIDE_WORDS))).toEqual([]);
}

/** Walks along one axis and then the other, in presses that shorten as the host's `body()` nears the point. */
export async function walkTo(page, body, { x, y }) {
  for (const [axis, goal, back, on] of [
    ["x", x, "a", "d"],
    ["y", y, "w", "s"],
  ]) {
    if (goal === undefined) continue;
    await until(async () => {
      const gap = goal - body()[axis];
      if (Math.abs(gap) < 0.15) return true;
      await holding(page, [gap < 0 ? back : on], () => sleep((700 * Math.abs(gap)) / body().moveSpeed));
      await sleep(200);
    });
  }
}
