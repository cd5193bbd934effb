import { playerId } from "../../../src/sim/core/ids.ts";
import { keepUp } from "./habits.ts";
import { Rig, visitor } from "./rig.ts";

/** A stored player who wields a club. */
export const veteran = (name, number = 1) => ({
  id: playerId(number),
  identity: visitor(name).key,
  name,
  removed: false,
  kit: { slots: [], weapon: { item: "club", count: 1, durability: 40 }, armor: null },
});

export const woundsIn = ({ world }) => world.enemies.filter(({ hp, type }) => hp < type.hp);

/** Ada has wounded a guard and stayed her hand, and the journal has seen it. */
export async function midFight(options = {}) {
  const rig = new Rig({ members: [veteran("Ada")], ...options });
  const ada = rig.join("Ada");
  const stop = keepUp(rig, ada, "fighter");
  await rig.time.until(() => woundsIn(rig).length > 0);
  stop();
  await rig.time.pass(1500);
  return { rig, ada };
}

/** The code with which approval turns a player down, if it does. */
export function refusalOf(rig, name) {
  try {
    rig.session.entrance.admit(visitor(name), undefined);
  } catch (error) {
    return error.code;
  }
}
