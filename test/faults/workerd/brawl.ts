import { join, ownerControls } from "../../../src/client/index.ts";
import { openReplay } from "../../../src/scenario/replay.ts";
import { distance } from "../../../src/sim/math/vector.ts";
import { restoreWorld } from "../../../src/sim/snapshot.ts";
import { toward } from "../../support/islet.ts";
import { until } from "../../support/until.ts";
import { arenaContent } from "../arena.ts";

export const GUARD_HP = 9000;

/** The arena, where nobody falls and nothing runs out for as long as a test lasts. */
export const endlessContent = (change = () => {}) =>
  arenaContent((content) => {
    content.enemies.rusher.hp = GUARD_HP;
    content.enemies.rusher.attacks[0].damage = 1;
    content.combat.maxHp = 5000;
    Object.assign(content.harvest, { unitsPerNode: 900, maxStack: 900 });
    change(content);
  });

/** An SDK client that strikes the nearest guard, or node, until it leaves. It keeps the hits that it sees. */
export async function brawler(server, sessionId, role, format = "binary") {
  const game = await join({ url: server.url, sessionId, name: role, format });
  const hits = [];
  game.on("swingLanded", (hit) => hits.push(hit));
  const timer = setInterval(() => {
    const { me, status, view } = game;
    if (status === "closed") return clearInterval(timer);
    if (me.dock === null) return game.walk({ x: 1, y: 0 });
    const targets = role === "fighter" ? view.enemies : game.layout(0).nodes;
    const [target] = targets.toSorted((a, b) => distance(me, a) - distance(me, b));
    const isNear = distance(me, target) < 1.3;
    game.walk(isNear ? { x: 0, y: 0 } : toward(me, target));
    if (isNear) game.strike(toward(me, target));
  }, 40);
  return { game, hits };
}

/** Clients never see an enemy's health, so this reads it from the replay: the world of the `count`th resume. */
export async function resumedState(server, session, count) {
  const resumes = () => server.logs.filter((line) => line.includes('"runResumed"'));
  const { tick } = JSON.parse(await until(() => resumes()[count - 1]));
  return until(async () => {
    const { rules, segments } = openReplay(await ownerControls(server.url, session).replay());
    // It has no segments, and does not open, until the resumed run has written its first second.
    return segments
      ?.filter(({ state }) => state.tick === tick)
      .map(({ state }) => restoreWorld(rules, JSON.stringify(state)))
      .findLast(({ players }) => players.every(({ client }) => client.presence !== "present"));
  });
}
