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

const executablePath = findProgram("CHROMIUM", NAMES, USUAL_PLACES);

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
export const describeInChromium = describeWith(
  executablePath,
  "Chromium. Install it or Chrome (`apt install chromium`, or `npx playwright-core install chromium`), " +
    "or set CHROMIUM to its path.",
);

export function describeWith(program, need) {
  return (name, suite) => {
    if (!program && process.env.CI) {
      test(name, () => {
        throw new Error(`CI skips no test, and this one needs ${need}`);
      });
      return;
    }
    if (!program) process.stderr.write(`Skipped "${name}": it needs ${need}\n`);
    describe.runIf(program)(name, suite);
  };
}

/** A headless Chromium that can reach nothing but loopback. */
export function launchChromium() {
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      // A page at plain.test is on loopback, and yet is not trusted as one at 127.0.0.1 is.
      "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      // Without a GPU, Chromium emulates one, which is far slower than its plain software drawing.
      "--disable-gpu",
    ],
  });
}

/** Wherever the environment's `variable` says, or else on the PATH, or else in one of its usual places. */
export function findProgram(variable, names, usualPlaces) {
  const { [variable]: chosen, PATH = "" } = process.env;
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new Error(`${variable} is "${chosen}", which is not a program. Correct it, or unset it.`);
  }
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, ...usualPlaces].find(isProgram);
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
