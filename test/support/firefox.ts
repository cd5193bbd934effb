// Playwright drives only its own patched Firefox, so the stock one is driven by Puppeteer.

import puppeteer from "puppeteer-core";
import { describeWith, findProgram } from "./browser.ts";

const executablePath = findProgram(
  "FIREFOX",
  ["firefox-esr", "firefox", "firefox.exe"],
  ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:\\Program Files\\Mozilla Firefox\\firefox.exe"],
);

export const describeInFirefox = describeWith(
  executablePath,
  "Firefox. Install it (`apt install firefox-esr`), or set FIREFOX to its path.",
);

/** A headless Firefox that can reach nothing but loopback. Whatever else it asks for goes to `sinkPort`. */
export function launchFirefox(sinkPort) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 120_000,
    defaultViewport: { width: 720, height: 420, deviceScaleFactor: 0.25 },
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 1,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": sinkPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": sinkPort,
      "ui.prefersReducedMotion": 1,
    },
  });
}
