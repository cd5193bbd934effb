// The SDK against a scripted host, for what a real one does only at moments that no test can arrange.

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { join } from "../../src/client/index.ts";
import { stage, viewOfPlay } from "../support/scenario.ts";

const { play, world } = stage({ players: [{ id: "a" }], enemies: [] }).until(1);
const { content } = world.rules;
const view = viewOfPlay(play);

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** `host.content` is what the worker serves, and `sessionHash` what the session says that it plays by. */
async function joinScripted(sessionHash = content.dataHash) {
  const host = { content, heard: [], sockets: 0 };
  vi.stubGlobal("fetch", async ({ pathname }) => ({
    ok: true,
    json: async () => (pathname === "/v1/content" ? host.content : { url: "ws://127.0.0.1/" }),
  }));
  vi.stubGlobal(
    "WebSocket",
    class {
      constructor() {
        host.sockets++;
        const tell = (message) => this.onmessage?.({ data: JSON.stringify(message) });
        setTimeout(() => tell({ type: "welcome", you: view.players[0].id, dataHash: sessionHash, nowMs: 0 }));
        setInterval(() => tell({ type: "state", ...view, events: [] }), 100);
      }
      send = (data) => host.heard.push(JSON.parse(data));
      close() {}
    },
  );
  const joining = join({ url: "http://127.0.0.1", sessionId: "s", name: "Ada", format: "json" });
  await vi.advanceTimersByTimeAsync(100);
  const aimsOf = (command) => host.heard.filter(({ type }) => type === command).map(({ aim }) => aim);
  return { host, aimsOf, game: await joining };
}

test("a strike and a dash that are pressed in one frame each keep their own aim", async () => {
  const { game, aimsOf } = await joinScripted();
  game.dash({ x: 0, y: 1 });
  game.strike({ x: -1, y: 0 });
  await vi.advanceTimersByTimeAsync(300);
  // The dash is cooling down, so this time the strike is what happens.
  game.strike({ x: 0, y: -1 });
  game.dash();
  await vi.advanceTimersByTimeAsync(100);
  expect([aimsOf("dash"), aimsOf("strike")]).toEqual([[[0, 1]], [[0, -1]]]);
});

test("a player whom an old worker let into a new session plays on, and gets the new content when it can", async () => {
  const { game, host } = await joinScripted("deployed");
  const raised = [];
  game.on("content", ({ dataHash }) => raised.push(dataHash));
  await vi.advanceTimersByTimeAsync(6000);
  expect(raised).toEqual([]);
  host.content = { ...content, dataHash: "deployed" };
  await vi.advanceTimersByTimeAsync(12_000);
  expect([raised, game.content.dataHash, host.sockets]).toEqual([["deployed"], "deployed", 1]);
});
