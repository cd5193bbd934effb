import { expect, test } from "vitest";
import { frameAncestors } from "../../src/cli/host/framing.ts";

test.each([
  [undefined, []],
  ["", []],
  [
    "https://a.example/, http://127.0.0.1:3000 self",
    ["https://a.example", "http://127.0.0.1:3000", "'self'"],
  ],
  [["https://*.a.example"], ["https://*.a.example"]],
])("FRAME_ANCESTORS of %j names %j", (setting, origins) => {
  expect(frameAncestors(setting)).toEqual(origins);
});

test.each([
  "*",
  "a.example",
  "https://*",
  "https://a.example/games",
  "https://a.example;script-src",
  "https://a.example:99999",
  "https://a.example\nX-Other:1",
  "javascript:1",
  true,
])("FRAME_ANCESTORS of %j is refused", (setting) => {
  expect(() => frameAncestors(setting)).toThrow(/FRAME_ANCESTORS has .+, which is not an origin/);
});
