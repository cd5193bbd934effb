import type { PublicContent } from "../content/public.ts";
import type { BodyView, EnemyView, View } from "../protocol/view.ts";
import { ENEMIES_TEAM, PLAYERS_TEAM } from "../sim/core/teams.ts";
import { areaNameOf } from "./client-view.ts";

const CLASSLESS = {
  class: null,
  granted: [],
  energy: 0,
  ability: null,
  charging: false,
  cooldowns: [],
  freeTick: 0,
  serial: 0,
};

/** A host of 0.1.0 sends no objects, and its rows lack the later fields. This gives each what it would have had. */
export function completeView(view: View, { combat, movement }: PublicContent): View {
  if (view.objects) return view;
  const placed = <Row extends BodyView>(row: Row, team: string): Row => ({
    ...row,
    area: areaNameOf(row.dock),
    team,
  });
  const npc = <Row extends EnemyView>(row: Row, team: string): Row => ({
    ...placed(row, team),
    health: null,
  });
  const stats = { maxHp: combat.maxHp, moveSpeed: movement.moveSpeed, ...CLASSLESS };
  return {
    ...view,
    players: view.players.map((player) => ({ ...placed(player, PLAYERS_TEAM), ...stats })),
    enemies: view.enemies.map((enemy) => npc(enemy, ENEMIES_TEAM)),
    pets: view.pets.map((pet) => npc(pet, PLAYERS_TEAM)),
    objects: [],
    projectiles: [],
  };
}
