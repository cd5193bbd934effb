import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";

const run = promisify(execFile);
const python = ["python3", "/usr/bin/python3"].find(
  (path) => spawnSync(path, ["-c", "import websockets"]).status === 0,
);

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("a client of under 40 lines, with a plain WebSocket, joins and walks", async () => {
  const file = "examples/plain-client/walk.mjs";
  expect(readFileSync(file, "utf8").trimEnd().split("\n").length).toBeLessThan(40);
  expect((await run(process.execPath, [file, server.url])).stdout).toBe("p1 is at 10.5, 10.5\n");
});

test("a client in Python joins and crosses to the land", async ({ skip }) => {
  skip(!python && !process.env.CI, "It needs Python's websockets: apt install python3-websockets");
  const { stdout } = await run(python ?? "python3", ["examples/plain-client/walk.py", server.url]);
  expect(stdout).toMatch(/^p1 is ashore on driftwood-cove, guarded by .*rusher/);
});

test("a binary socket declines permessage-deflate, and a JSON one takes it", async () => {
  const { sessionId } = await server.create();
  const agreed = async (protocol) => {
    const { body } = await server.approve(sessionId);
    const client = await connect(body.url, protocol, { perMessageDeflate: true });
    await client.leave();
    return client.socket.extensions;
  };
  expect([await agreed("tidehost.v1"), await agreed("tidehost.v1.json")]).toEqual(["", "permessage-deflate"]);
});
