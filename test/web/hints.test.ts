import { expect, test } from "vitest";
import { hintFor } from "../../web/play/hints.ts";
import { content } from "../support/content.ts";

const NODE = { x: 1, y: 0, item: "driftwood", units: 6 };
const LAND = { dock: 0, status: "docked", template: "driftwood-cove", harvested: [] };
const FRIEND = { id: "p2", area: "dock-0", connected: true, state: "idle" };
const full = (item) => ({ item, count: content.harvest.maxStack });

/** The hint for a player who stands ashore beside some driftwood, unless told otherwise. */
function hint({ me: changes = {}, friends = [], slots = [null], land = {}, status = "connected" } = {}) {
  const me = {
    id: "p1",
    x: 0,
    y: 0,
    facing: 0,
    area: "dock-0",
    dock: 0,
    state: "idle",
    connected: true,
    ...changes,
  };
  return hintFor({
    status,
    content,
    me,
    view: { tick: 0, players: [me, ...friends], enemies: [], lands: [{ ...LAND, ...land }] },
    bag: { slots, weapon: null, armor: null },
    layout: (dock) => ({ nodes: dock === null ? [] : [NODE] }),
    inReach: () => ({ node: me.dock === null ? undefined : NODE }),
    recipes: () => [],
  })?.words;
}

test("a player is told to gather only what would fit, from a land that is docked", () => {
  expect(hint()).toBe("Strike to gather Driftwood");
  expect(hint({ slots: [full("flint"), { item: "driftwood", count: 9 }] })).toBe(
    "Strike to gather Driftwood",
  );
  expect(hint({ slots: [full("driftwood"), { item: "flint", count: 1 }] })).toMatch(/^Your bag is full/);
  expect(hint({ land: { status: "leaving" } })).toBeUndefined();
});

test("a player is sent along the pier only if there is something to bring back", () => {
  const me = { area: "home", dock: null };
  expect(hint({ me })).toBe("Walk along the pier to Driftwood Cove");
  expect(hint({ me, slots: [full("flint")] })).toMatch(/^Your bag is full/);
  expect(hint({ me, land: { harvested: [NODE.units] } })).toMatch(/^Rest and craft/);
});

test("a fallen player is told to crawl only to a friend who could revive them", () => {
  const me = { state: "downed", bleedOutEndsTick: 500 };
  expect(hint({ me, friends: [FRIEND] })).toBe("You are down. Crawl to a friend");
  for (const friends of [
    [],
    [{ ...FRIEND, connected: false }],
    [{ ...FRIEND, area: "home" }],
    [{ ...FRIEND, state: "downed" }],
  ]) {
    expect(hint({ me, friends })).toBe("You are down, with nobody here to help. You wake at home in 10 s");
  }
});

test.each(["reconnecting", "idle"])("there is no hint while the game is %s", (status) => {
  expect(hint({ status })).toBeUndefined();
});
