import { resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { printable } from "../../src/cli/printable.ts";
import { execute, scratch, spawnTidehost } from "../support/command.ts";

const HOSTILE = "\u001b]0;x\u0007\u009b2J\r\u007f\u202e\u2066";
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const RAW = /[\u0000-\u0009\u000b-\u001f\u007f-\u009f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/;

test("no text keeps a control character, and JSON keeps its value", () => {
  const unit = fc.oneof(
    fc.constantFrom(...HOSTILE, "\\", '"', "\n", "\u001b[31m", "\u200f"),
    fc.nat(0xff).map((code) => String.fromCharCode(code)),
  );
  const holds = fc.property(fc.string({ unit }), (text) => {
    expect(printable(text)).not.toMatch(RAW);
    expect(JSON.parse(printable(JSON.stringify({ [text]: text }, null, "\t")))).toEqual({ [text]: text });
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("colours, tabs and Windows line ends leave no litter, and other scripts stay as they are", () => {
  expect(printable("{ hp: \u001b[33m3\u001b[39m }\r\n\tÅsa 潮 שלום 👩‍🚀")).toBe(
    "{ hp: 3 }\n Åsa 潮 שלום 👩‍🚀",
  );
});

test("the real command guards its own output, what game.ts logs, and the report of a crash", async () => {
  const cwd = scratch({
    "game.ts": `const text = ${JSON.stringify(HOSTILE)};
      console.error("logged", text);
      setTimeout(() => { throw new Error("crashed " + text); });
      throw new Error(text);`,
  });
  const { status, stdout, stderr } = await spawnTidehost(["check", resolve("data"), "--json"], { cwd });
  expect(stdout + stderr).not.toMatch(RAW);
  expect(JSON.parse(stdout).errors).toMatchObject([{ message: HOSTILE }]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/logged.*crashed/s)]);
});

test("bytes are guarded too, even split in mid-character, and a live display can still erase", async () => {
  const script = `import { LiveDisplay } from "./src/cli/live-display.ts";
    import { guardTerminal } from "./src/cli/terminal.ts";
    guardTerminal();
    for (const byte of Buffer.from("潮\\u009b")) process.stdout.write(Uint8Array.of(byte));
    Object.assign(process.stderr, { isTTY: true, columns: 0, rows: 0 });
    const display = new LiveDisplay();
    performance.now = () => Infinity;
    display.show("Ada\\u009b");
    display.clear();`;
  const printed = await execute(process.execPath, ["--import=tsx", "--input-type=module", "--eval", script]);
  expect(printed).toMatchObject({ status: 0, stdout: "潮\\u009b" });
  const [drawn, erased] = printed.stderr.split("\n");
  expect(drawn).toContain("Ada\\u009b");
  expect(erased).toContain("\u001b[2K");
});
