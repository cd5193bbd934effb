import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Draft } from "../../web/studio/trees/draft.ts";

const waiting = (secs) => ({ root: "rest", nodes: { rest: { type: "wait", secs } } });
const GIVE = { archetype: "melee", from: null, to: "idle" };

let draft;
let answers;
let sent;
beforeEach(() => {
  draft = new Draft("idle", { path: "idle.json", value: waiting(1), version: "first" });
  [answers, sent] = [[], []];
  vi.useFakeTimers();
  vi.stubGlobal("location", { origin: "http://127.0.0.1" });
  vi.stubGlobal("fetch", async (_address, { body }) => {
    sent.push(JSON.parse(body));
    return answers.shift()?.() ?? new Response(null, { status: 204 });
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("the keys of one word are one step to undo, and none if it ends as it began", async () => {
  const start = draft.tree;
  for (const secs of [6, 60, 1]) draft.change(waiting(secs), start);
  expect(draft.canUndo).toBe(false);
  for (const secs of [6, 60]) draft.change(waiting(secs), start);
  await draft.undo();
  expect([draft.tree, draft.canUndo]).toEqual([start, false]);
});

test("edits and assignments are undone and redone in one order", async () => {
  await draft.assign(GIVE);
  draft.change(waiting(2));
  await draft.undo();
  expect([draft.tree, sent.length]).toEqual([waiting(1), 1]);
  await draft.undo();
  await draft.redo();
  expect(sent).toEqual([
    { tree: "idle", replaces: null },
    { tree: null, replaces: "idle" },
    { tree: "idle", replaces: null },
  ]);
});

test("a write waits out a reload, and no other starts meanwhile", async () => {
  answers.push(() => Promise.reject(new TypeError("Failed to fetch")));
  const writes = Promise.all([draft.assign(GIVE), draft.assign(GIVE), draft.undo()]);
  await vi.advanceTimersByTimeAsync(1000);
  await writes;
  expect([sent.length, draft.assigned]).toEqual([2, GIVE]);
});

test("an undo that the host refuses is reported, and does not bar the steps before it", async () => {
  draft.change(waiting(2));
  await draft.assign(GIVE);
  answers.push(() =>
    Response.json({ error: { code: "changedOnDisk", message: "Changed." } }, { status: 409 }),
  );
  await expect(draft.undo()).rejects.toThrow("Changed.");
  await draft.undo();
  expect(draft.tree).toEqual(waiting(1));
});

test("discarding the edits of a saved tree can be undone", async () => {
  draft.change(waiting(2));
  draft.revert();
  expect(draft.isUnsaved).toBe(false);
  await draft.undo();
  expect(draft.tree).toEqual(waiting(2));
});
