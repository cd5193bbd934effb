import { errorAt, type Fault, faultsUnder, warningAt } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { show } from "../../faults/wording.ts";
import { BANDS } from "../../sim/modules/tide/definitions.ts";
import { type Draft, entriesOf } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import type { AttackContent } from "../schema/enemy.ts";
import { MIN_SWING_MS } from "../schema/values.ts";
import type { Written } from "../written.ts";
import { checkDelivery } from "./delivery.ts";
import { bossOf } from "./tactical.ts";

export function* checkVerbs(content: Draft<Content>): Generator<Fault> {
  for (const file of ["combat", "harvest"] as const) {
    const { swingWindupMs: windup, swingActiveMs: active } = content[file] ?? {};
    if (windup === undefined || active === undefined || windup + active >= MIN_SWING_MS) continue;
    yield errorAt(
      [file, "swingWindupMs"],
      `is ${windup}. With swingActiveMs it comes to ${windup + active}, and must come to at least ${MIN_SWING_MS}.`,
    );
  }
  const { dashMs = 0, dashCooldownMs = Infinity } = content.movement ?? {};
  if (dashCooldownMs <= dashMs) {
    yield warningAt(
      ["movement", "dashCooldownMs"],
      `is ${dashCooldownMs}. Make it more than dashMs, ${dashMs}, or a player can dash for ever and never be hit.`,
    );
  }
}

export function* checkGuardDensity(content: Draft<Content>): Generator<Fault> {
  const { guardDensityByBand: density, maxUninterruptibleTelegraphsPerTarget: cap = 1 } =
    content["enemy-ai"] ?? {};
  for (const [index, band] of BANDS.entries()) {
    const outerBand = BANDS[index - 1];
    const outer = outerBand && density?.[outerBand];
    const inner = density?.[band];
    if (!outer || !inner || (inner[0] >= outer[0] && inner[1] >= outer[1])) continue;
    yield errorAt(
      ["enemy-ai", "guardDensityByBand", band],
      `is ${show(inner)}. Guards cannot thin out inland: neither bound may be below ${outerBand}'s, ${show(outer)}.`,
    );
  }
  if (cap > 1) {
    yield warningAt(
      ["enemy-ai", "maxUninterruptibleTelegraphsPerTarget"],
      `is ${cap}. Above 1, attacks can overlap and leave a player no way out.`,
    );
  }
}

export function* checkEnemies(content: Draft<Content>, written: Written): Generator<Fault> {
  // The default bands are one game's tuning, and say nothing of another's. So only a band that is written out holds.
  const outside = (name: BandName, path: Path, value: number | undefined): Iterable<Fault> =>
    written.has(["combat", name]) ? outsideBand(content, path, value, name) : [];
  for (const [id, enemy] of entriesOf(content.enemies)) {
    if (!bossOf(content, enemy)) yield* outside("enemyHpBand", ["enemies", id, "hp"], enemy.hp);
    const names = (enemy.attacks ?? []).map((attack) => attack.attackId);
    for (const [index, attack] of (enemy.attacks ?? []).entries()) {
      const path = ["enemies", id, "attacks", index];
      yield* outside("enemyDamageBand", [...path, "damage"], attack.damage);
      yield* faultsUnder(path, checkAttack(attack));
      yield* checkDelivery(attack, path, written);
      if (attack.attackId === undefined || names.indexOf(attack.attackId) === index) continue;
      yield errorAt(
        [...path, "attackId"],
        `is ${show(attack.attackId)}, as an earlier attack's is. Clients tell attacks apart by it, so rename one.`,
      );
    }
  }
}

export function* checkAbilities({ ai }: Draft<Content>, written: Written): Generator<Fault> {
  for (const [id, ability] of entriesOf(ai?.abilities))
    yield* checkDelivery(ability, ["ai", "abilities", id], written);
}

type BandName = "enemyHpBand" | "enemyDamageBand";

function* outsideBand(
  { combat }: Draft<Content>,
  path: Path,
  value: number | undefined,
  name: BandName,
): Generator<Fault> {
  const band = combat?.[name];
  if (value === undefined || !band || (value >= band[0] && value <= band[1])) return;
  yield warningAt(
    path,
    `is ${value}, outside ${band[0]} to ${band[1]}. If you mean it, widen ${name} in combat.json.`,
  );
}

function* checkAttack(attack: Draft<AttackContent>): Generator<Fault> {
  const { shape, chain, activeMs = Infinity, range = 0, radius = Infinity } = attack;
  if (chain && shape && shape !== "lunge") {
    yield errorAt(["chain"], `is on an attack whose shape is ${show(shape)}. Only a "lunge" can chain.`);
  } else if (chain?.telegraphMs !== undefined && chain.telegraphMs > activeMs) {
    yield errorAt(
      ["chain", "telegraphMs"],
      `is ${chain.telegraphMs}. It is shown while the lunge before it runs, so it must be at most activeMs, ${activeMs}.`,
    );
  }
  if ((shape === "arc" || shape === "slamCircle") && range > radius) {
    yield warningAt(
      ["range"],
      `is ${range}, but the attack's radius is ${radius}. It will miss a player who stands still.`,
    );
  }
}
