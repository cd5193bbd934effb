import { join, ownerControls } from "../../../src/client/index.ts";
import { distance } from "../../../src/sim/math/vector.ts";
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

/** An SDK client that strikes the nearest guard, or node, until it leaves. It keeps the blows that it sees. */
export async function brawler(server, sessionId, role, format = "binary") {
  const game = await join({ url: server.url, sessionId, name: role, format });
  const blows = [];
  game.on("swingLanded", (blow) => blows.push(blow));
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
  return { game, blows };
}

/** Clients never see an enemy's health, so this reads it from the replay: the state of the `count`th resume. */
export async function resumedState(server, session, count) {
  const resumes = () => server.logs.filter((line) => line.includes('"runResumed"'));
  const { tick } = JSON.parse(await until(() => resumes()[count - 1]));
  return until(async () => {
    const { stretches } = await ownerControls(server.url, session).replay();
    const isAwaited = ({ presence }) => presence !== "present";
    return stretches.findLast(({ state }) => state.tick === tick && state.players.every(isAwaited))?.state;
  });
}
