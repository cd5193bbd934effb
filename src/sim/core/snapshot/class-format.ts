// A player's class and abilities. Each is saved by its id, so it can be read under content that has changed.

import { readyTickOf } from "../caster.ts";
import type { Ability } from "../definitions/ability.ts";
import { classNamed, isBuiltIn, loadoutOf } from "../definitions/class.ts";
import type { Definitions } from "../definitions/index.ts";
import type { Player } from "../entity.ts";
import { entryAt, type Stream, serializeList, serializeNumbers } from "./stream.ts";

export function serializeClass(stream: Stream, rules: Definitions, player: Player): void {
  const { client, readyTicks } = player;
  const id = stream.flag(client.class.id !== null) ? stream.text(client.class.id ?? "") : null;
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
  client.granted = granted.filter((ability) => rules.playerAbilities.has(ability));
  client.loadout = loadoutOf(rules, client.class, client.granted);
  // Full health that a script has set stays as it is.
  if (player.maxHp === fullHp) player.maxHp = client.class.maxHp;
}

/** A reader gets `null` for one that the content has lost. */
export function serializePlayerAbility(
  stream: Stream,
  rules: Definitions,
  ability: Ability | null,
): Ability | null {
  if (!stream.flag(ability !== null && !isBuiltIn(ability)))
    return entryAt(rules.player.abilities, stream.number(ability?.index ?? 0));
  return rules.playerAbilities.get(stream.text(ability?.id ?? "")) ?? null;
}
