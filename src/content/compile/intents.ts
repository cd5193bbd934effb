// An archetype never names its abilities. It asks what each one does, and this file answers from the actions.

import { INTENTS, type Intent } from "../../sim/core/definitions/ability.ts";
import type { AbilityContent, ActionContent, EffectContent } from "../schema/ai/ability.ts";
import type { Slots } from "../schema/ai/archetype.ts";
import type { AiContent } from "../schema/ai/index.ts";

type Effects = Readonly<Record<string, EffectContent>>;

const HURTFUL: readonly ActionContent["do"][] = ["damage", "knockback", "interrupt"];
const HOSTILE: readonly Intent[] = ["damage", "threat", "control", "debuff"];

/** Empty for an ability with no actions, which stays usable. */
export function intentsOf(ability: AbilityContent, effects: Effects): Intent[] {
  const found =
    ability.intentOverride ??
    [...ability.onHit, ...ability.onFire].flatMap((action) => intentsOfAction(action, effects));
  return INTENTS.filter((intent) => found.includes(intent));
}

/** An ability as one NPC means it. To name it as a heal or a taunt overrides its intent, and so its side. */
export function meantBy({ healer, defender }: Slots, id: string, ai: AiContent): AbilityContent {
  const ability = ai.abilities[id] as AbilityContent;
  const intents = intentsOf(ability, ai.effects);
  if (healer?.healAbilities.includes(id)) {
    // It is now cast on allies, so what would simply hurt them is left out. An effect may do both, and stays.
    const onHit = ability.onHit.filter((action) => action.to === "self" || !HURTFUL.includes(action.do));
    return {
      ...ability,
      onHit,
      intentOverride: ["heal", ...intents.filter((intent) => !HOSTILE.includes(intent))],
    };
  }
  if (defender?.tauntAbilities.includes(id)) return { ...ability, intentOverride: ["threat", ...intents] };
  return ability;
}

/** Whom an ability is cast on. A drain is for foes: it heals too, but the damage is the point. */
export function sideOf(ability: AbilityContent, effects: Effects): "foes" | "allies" | "self" {
  if (ability.shape === "self" || (ability.onHit.length === 0 && ability.onFire.length > 0)) return "self";
  const onHit = ability.onHit.filter((action) => action.to === "target");
  const intents = intentsOf({ ...ability, onHit, onFire: [] }, effects);
  return intents.length === 0 || intents.some((intent) => HOSTILE.includes(intent)) ? "foes" : "allies";
}

/** Whether a player whom it hits is the worse for it. Threat is nothing to them. */
export function harmsOnHit({ onHit }: AbilityContent, effects: Effects): boolean {
  return onHit
    .flatMap((action) => (action.to === "target" ? intentsOfAction(action, effects) : []))
    .some((intent) => intent !== "threat" && HOSTILE.includes(intent));
}

/** A net loss to its bearer. Dispels go by this. */
export function isHarmful(effect: EffectContent): boolean {
  return intentsOfEffect(effect).some((intent) => HOSTILE.includes(intent));
}

function intentsOfAction(action: ActionContent, effects: Effects): Intent[] {
  switch (action.do) {
    case "taunt":
      return ["threat"];
    case "interrupt":
    case "knockback":
      return ["control"];
    case "dispel":
      return ["dispel", action.removes === "harmful" ? "buff" : "debuff"];
    case "buff": {
      const effect = effects[action.effect];
      return effect ? intentsOfEffect(effect) : [];
    }
    default:
      return [action.do];
  }
}

/** Modifiers are summed rather than counted, so heavy armour that slows a little is still a buff. */
function intentsOfEffect({ state, power, armor, speed, healthPerPulse }: EffectContent): Intent[] {
  const sum = Math.round((power + armor + speed) * 1e6);
  const intents: Intent[] = state ? ["control"] : [];
  if (sum !== 0) intents.push(sum > 0 ? "buff" : "debuff");
  if (healthPerPulse !== 0) intents.push(healthPerPulse > 0 ? "heal" : "damage");
  return intents;
}
