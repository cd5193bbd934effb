// A player's class and abilities. Each is saved by its id, so it can be read under content that has changed.

import { readyTickOf } from "../caster.ts";
import type { Ability } from "../definitions/ability.ts";
import { classNamed, isBuiltIn, loadoutOf } from "../definitions/class.ts";
import type { Definitions } from "../definitions/index.ts";
import { healthAfterChange, type Player } from "../entity.ts";
import { entryAt, type Stream, serializeList, serializeNumbers } from "./stream.ts";

export function serializeClass(stream: Stream, rules: Definitions, player: Player): void {
  const { client, readyTicks } = player;
  const id = stream.flag(client.class.id !== null) ? stream.text(client.class.id ?? "") : null;
  client.isClassChosen = stream.flag(client.isClassChosen);
  const fullHp = stream.number(client.class.maxHp, player.maxHp);
  const granted = serializeList(stream, client.granted, String, (each, ability) => each.text(ability));
  client.energy = stream.number(client.energy);
  client.summons = serializeNumbers(stream, client.summons);
  client.random = stream.number(client.random);
  const used = rules.player.abilities.filter(({ index }) => readyTicks[index] !== 0);
  serializeList<Ability | null>(
    stream,
    used,
    () => null,
    (each, entry) => {
      const ability = serializePlayerAbility(each, rules, entry);
      const readyTick = each.tick(ability ? readyTickOf(player, ability) : 0);
      if (ability) readyTicks[ability.index] = readyTick;
      return ability;
    },
  );
  if (!stream.isReading) return;

  client.class = classNamed(rules, id);
  const isLost = client.class.id !== id;
  if (isLost) client.isClassChosen = false;
  client.granted = granted.filter((ability) => rules.playerAbilities.has(ability));
  client.loadout = loadoutOf(rules, client.class, client.granted);
  // Full health that a script has set stays as it is.
  if (player.maxHp !== fullHp) return;
  player.maxHp = client.class.maxHp;
  if (isLost) player.hp = healthAfterChange(player.hp, fullHp, player.maxHp);
}

/** The latest that they have cast. A cast can go on only in the same shape, so for any other a reader gets `null`. */
export function serializePlayerCast(stream: Stream, rules: Definitions, player: Player): void {
  if (!stream.flag(player.ability !== null)) return;
  const ability = serializePlayerAbility(stream, rules, player.ability);
  const shape = ability?.direct ? "direct" : (ability?.shape ?? "");
  player.ability = stream.text(shape) === shape ? ability : null;
}

/** A reader gets `null` for one that the content has lost. */
function serializePlayerAbility(stream: Stream, rules: Definitions, ability: Ability | null): Ability | null {
  if (!stream.flag(ability !== null && !isBuiltIn(ability)))
    return entryAt(rules.player.abilities, stream.number(ability?.index ?? 0));
  return rules.playerAbilities.get(stream.text(ability?.id ?? "")) ?? null;
}
