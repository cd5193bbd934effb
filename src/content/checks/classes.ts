// That each class names abilities which exist, and which its players could ever cast.

import { errorAt, type Fault, faultsUnder, warningAt } from "../../faults/fault.ts";
import { counted, show } from "../../faults/wording.ts";
import { DASH, SWING } from "../../sim/core/definitions/class.ts";
import { type Draft, entriesOf } from "../draft.ts";
import type { AbilityContent } from "../schema/ai/ability.ts";
import type { ClassContent } from "../schema/class.ts";
import type { Content } from "../schema/content.ts";
import type { Written } from "../written.ts";
import { unknownId } from "./reference.ts";
import { inFolder } from "./tactical.ts";

export function* checkClasses(content: Draft<Content>, written: Written): Generator<Fault> {
  yield* unknownId(
    ["world", "defaultClass"],
    content.world?.defaultClass,
    content.classes,
    "in classes.json",
  );
  for (const [id, given] of entriesOf(content.classes)) {
    const isEnergyKnown = !written.isDoubtful(["classes", id, "energy"]);
    yield* faultsUnder(["classes", id], checkClass(content, given, isEnergyKnown));
  }
}

function* checkClass(
  content: Draft<Content>,
  given: Draft<ClassContent>,
  isEnergyKnown: boolean,
): Generator<Fault> {
  const { abilities, swing, dash } = given;
  if (!abilities) return;
  if (abilities.length === 0 && swing === false && dash === false)
    yield warningAt([], "has no abilities, no swing and no dash, so it can only walk. Give it one.");
  const files = content.ai?.abilities ?? {};
  for (const [index, id] of abilities.entries()) {
    const path = ["abilities", index];
    if (abilities.indexOf(id) < index) {
      yield errorAt(path, `repeats ${show(id)}. Remove one.`);
    } else if (Object.hasOwn(files, id)) {
      yield* faultsUnder(path, checkAuto(id, files[id] ?? {}));
      if (isEnergyKnown) yield* faultsUnder(path, checkCost(id, files[id]?.cost ?? 0, given));
    } else if (id !== SWING && id !== DASH) {
      yield* inFolder(content, path, id, "abilities");
    } else if (given[id] === false) {
      yield warningAt(path, `is ${show(id)}, which gives back what "${id}": false takes away. Remove one.`);
    }
  }
}

function* checkAuto(id: string, { auto, shape }: Draft<AbilityContent>): Generator<Fault> {
  if (!auto || shape !== "lunge") return;
  yield errorAt(
    [],
    `is ${show(id)}, an automatic lunge, and only its own client can move a player. Remove its auto.`,
  );
}

function* checkCost(id: string, cost: number, { energy }: Draft<ClassContent>): Generator<Fault> {
  if (cost === 0) return;
  const costs = `is ${show(id)}, which costs ${cost} energy`;
  const { max = 0, perSec } = energy ?? {};
  if (!energy) {
    yield errorAt(
      [],
      `${costs}. The class has none, so it can never be cast. Add "energy": {"max": …, "perSec": …}, or remove the cost.`,
    );
  } else if (cost > max) {
    yield errorAt(
      [],
      `${costs}. energy.max is ${max}, so it can never be cast. Raise that, or lower the cost.`,
    );
  } else if (perSec === 0) {
    yield warningAt(
      [],
      `${costs}. energy.perSec is 0, so the energy is gone after ${counted(Math.floor(max / cost), "cast")}. Raise that.`,
    );
  }
}
