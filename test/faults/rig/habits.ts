import { distance } from "../../../src/sim/math/vector.ts";
import { landLayout } from "../../../src/sim/modules/tide/layout.ts";
import { arena, arenaRules } from "../arena.ts";

const ACT_EVERY_MS = 100;
const STRIDE = 0.48;
const REACH = 1.2;

const gateOf = ({ at: [x, y] }) => ({ x, y });

/**
 * Plays the arena through one client, a step at each call. A `fighter` goes for the guards first. A
 * `gatherer` harvests, goes home to craft a club, and wields it.
 */
function habit(client, role) {
  let body;
  let swing = 0;
  let layout;

  function walk(to, reach = 0) {
    const length = distance(body, to);
    if (length <= reach) return true;
    const share = Math.min(1, STRIDE / length);
    body = { x: body.x + (to.x - body.x) * share, y: body.y + (to.y - body.y) * share, epoch: body.epoch };
    client.send({ type: "move", ...body, ack: client.tick });
    return false;
  }

  function strike(target, node) {
    const aim = [target.x - body.x || 0.01, target.y - body.y];
    if (walk(target, REACH)) client.send({ type: "strike", swing: swing++, aim, node });
  }

  function nearestNode({ variation, harvested }) {
    if (layout?.variation !== variation) {
      layout = { variation, ...landLayout(arenaRules.islands, arena.lands.islet, 0, variation) };
    }
    return nearest(layout.nodes.filter((node, index) => (harvested[index] ?? 0) < node.units));
  }

  const nearest = (places) => places.sort((a, b) => distance(body, a) - distance(body, b))[0];

  return () => {
    const { view, me, bag } = client;
    if (!me || client.closed) return;
    if (me.epoch !== body?.epoch) body = me;
    const club = bag.slots.findIndex((stack) => stack?.item === "club");
    const wantsClub = !bag.weapon && bag.slots.some((stack) => stack?.count >= 2);
    if (club >= 0 && !bag.weapon) client.send({ type: "equip", slot: club });
    else if (me.dock === null && wantsClub) client.send({ type: "craft", recipe: "club" });
    else if (me.dock === null) walk(gateOf(arena.home.docks[0]));
    else if (wantsClub) walk(gateOf(arena.lands.islet.dock));
    else {
      const guard = (role === "fighter" || bag.weapon) && nearest(view.enemies.filter(isAlive));
      const node = !guard && nearestNode(view.lands[0]);
      if (guard || node) strike(guard || node, node ? node.id : undefined);
    }
  };
}

const isAlive = ({ phase }) => phase !== "dead";

/** Keeps a habit up until the socket closes, or until the function that this returns is called. */
export function keepUp(rig, client, role) {
  const act = habit(client, role);
  let stopped = false;
  const again = () => {
    if (stopped || client.closed) return;
    act();
    rig.time.after(ACT_EVERY_MS, again);
  };
  again();
  return () => {
    stopped = true;
  };
}

/** Makes the next tick throw, by a command that no socket could get past the parser. */
export function poison(rig) {
  rig.session.room.run.command({ type: "join", player: 999_998, name: "Poison", kit: null });
}
