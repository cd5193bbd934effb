import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, test } from "vitest";

/** The headless shell is the same engine without a window around it, and takes a third less CPU. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];
const USUAL_PLACES = [
  "/snap/bin/chromium",
  "/opt/google/chrome/chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  chromium.executablePath(),
];
const HOW_TO_GET_IT =
  "Install Chromium or Chrome (`apt install chromium`, or `npx playwright-core install chromium`), " +
  "or set CHROMIUM to its path.";

const executablePath = findChromium();

/**
 * A suite that needs Chromium. Without one it is skipped aloud, or fails if CI is set.
 *
 * @example
 * describeInChromium("the first page", () => {
 *   let browser;
 *   beforeAll(async () => { browser = await launchChromium(); });
 *   afterAll(() => browser.close());
 * });
 */
export function describeInChromium(name, suite) {
  if (!executablePath && process.env.CI) {
    test(name, () => {
      throw new Error(`CI skips no test, and this one needs Chromium. ${HOW_TO_GET_IT}`);
    });
    return;
  }
  if (!executablePath) process.stderr.write(`Skipped "${name}": it needs Chromium. ${HOW_TO_GET_IT}\n`);
  describe.runIf(executablePath)(name, suite);
}

/** A headless Chromium that can reach nothing but loopback. */
export function launchChromium() {
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      // Without a GPU, Chromium emulates one, which is far slower than its plain software drawing.
      "--disable-gpu",
    ],
  });
}

function findChromium() {
  const { CHROMIUM, PATH = "" } = process.env;
  if (CHROMIUM) {
    if (isProgram(CHROMIUM)) return CHROMIUM;
    throw new Error(`CHROMIUM is "${CHROMIUM}", which is not a program. Correct it, or unset it.`);
  }
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES].find(isProgram);
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
