import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchHost } from "../../src/cli/host/watchdog.ts";

/** A host that has been asked once and has not answered, on a fake clock. It gets this share of a core. */
async function silentHost(share) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close();
  });
  const workerd = { killed: false, exitCode: null, signalCode: null, cpuMs: async () => Date.now() * share };
  const said = [];
  const watching = watchHost(workerd, server.address().port, (line) => said.push(line));
  const [, response] = await once(server, "request");
  /** Changes the process so, lets the request end, and gives all that was said. */
  async function end(change, close = () => response.destroy()) {
    Object.assign(workerd, change);
    close();
    vi.setTimerTickMode("nextTimerAsync");
    await watching;
    return said;
  }
  return { workerd, said, response, end };
}

test("a minute's silence on a busy machine raises no alarm, and neither does the reload that ends it", async () => {
  const { end } = await silentHost(0.01);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await end({ killed: true })).toEqual([]);
});

test("2 s of CPU time without an answer raise one alarm, which an answer takes back", async () => {
  const { said, response, end } = await silentHost(1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(said).toEqual([]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await end({ killed: true }, () => response.end())).toEqual([
    expect.stringContaining("stopped answering"),
    "The host is answering again.",
  ]);
});

test("a host that has crashed is told apart from one that is stuck", async () => {
  const { end } = await silentHost(0);
  expect(await end({ signalCode: "SIGABRT" })).toEqual([expect.stringContaining("not running")]);
});

test("a system that hides CPU time is named as the cause, once", async () => {
  const { workerd, end } = await silentHost(1);
  workerd.cpuMs = () => Promise.reject(new Error("no ps"));
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await end({ killed: true })).toEqual([expect.stringContaining("cannot be read (Error: no ps)")]);
});
