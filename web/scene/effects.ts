import type { GameEvent, Point } from "../../src/client/index.ts";
import { circle, fill, stroke } from "../art/art.ts";
import { itemColour } from "../art/items.ts";
import { landingOf } from "./abilities.ts";
import type { Flourish } from "./camera.ts";
import { letter } from "./lettering.ts";
import { luckAt } from "./noise.ts";
import { chartOf, islandsIn, nameOf, onChart, type Scene, shownOn } from "./scene.ts";

/** A flourish that has begun, at a point of the chart. */
export interface Effect extends Flourish {
  chart: string;
  startMs: number;
}

const HURT = "#ff7a6b";
const HEALED = "#8dffb0";
const GOLD = "#ffe66b";
const MAGIC = "#e2b8ff";

const DEEDS = {
  dispelled: "Dispelled",
  interrupted: "Interrupted",
  taunted: "Taunted",
  enemyRevived: "Raised",
};

/**
 * Sideways offsets that floating numbers take in turn, or two hits of 14 in one tick would overlap and read as
 * 114.
 */
const LANES = [0, 0.7, -0.7];
let wordsShown = 0;

export function effectsOf(event: GameEvent, scene: Scene): Effect[] {
  return flourishesOf(event, scene).map((flourish) => ({
    ...flourish,
    chart: chartOf(scene),
    startMs: scene.nowMs,
  }));
}

function flourishesOf(event: GameEvent, scene: Scene): Flourish[] {
  const { view, content } = scene;
  const islands = islandsIn(scene);
  const around = (id: string, make: (at: Point) => Flourish[]): Flourish[] => {
    const body = [...view.players, ...view.enemies, ...view.pets].find((each) => each.id === id);
    return shownOn(islands, body ? [body] : []).flatMap((shown) => make(onChart(islands, shown)));
  };
  switch (event.event) {
    case "swingLanded":
      return around(event.victim, (at) => [
        sparks(at, "#fff6d0", event.lethal ? 14 : 7),
        ...(event.lethal || event.staggerFired ? [ring(at, 1.2, GOLD)] : []),
        words(at, `${event.damage}`, event.lethal ? 28 : 21, event.lethal ? GOLD : "#fff"),
      ]);
    case "abilityCast": {
      const ability = content.abilities[event.ability];
      const [caster] = shownOn(islands, view.players).filter(({ id }) => id === event.player);
      if (!ability || !caster) return [];
      const from = onChart(islands, caster);
      const to = onChart(islands, { x: event.x, y: event.y, area: caster.area });
      // The event's point is a step from where the host had the caster, who may have walked further than that since.
      // Only an automatic cast goes any other way than they face.
      const facing = ability.auto ? Math.atan2(to.y - from.y, to.x - from.x) : caster.facing;
      const isOnBody = ability.direct && event.subject !== null;
      const onBody = isOnBody ? around(`${event.subject}`, (at) => landingOf(ability, from, at, facing)) : [];
      return onBody.length > 0 ? onBody : landingOf(ability, from, to, facing);
    }
    case "damageAbsorbed":
      return around(event.victim, (at) => [sparks(at, HURT, 8), words(at, `−${event.damage}`, 22, HURT)]);
    case "revived":
      return around(event.player, (at) => [ring(at, 1.8, HEALED), words(at, `+${event.hp}`, 22, HEALED)]);
    case "respawned":
    case "deposited":
      return around(event.player, (at) => [ring(at, 1.8, "#bff3ff"), sparks(at, "#bff3ff", 14)]);
    case "crafted":
      return around(event.player, (at) => [ring(at, 1.2, GOLD), sparks(at, GOLD, 12)]);
    case "harvested": {
      const island = islands.find(({ dock }) => dock === event.dock);
      const node = island?.layout.nodes.find(({ id }) => id === event.node);
      if (!island || !node) return [];
      const at = onChart(islands, { ...node, area: island.area });
      const gain = `+${event.count} ${nameOf(content.items, event.item)}`;
      return [sparks(at, itemColour(content, event.item), 7), words(at, gain, 14, "#fff")];
    }
    case "pickedUp": {
      const gain = `+${event.count} ${nameOf(content.items, event.item)}`;
      return around(event.player, (at) => [
        sparks(at, itemColour(content, event.item), 7),
        words(at, gain, 14, "#fff"),
      ]);
    }
    case "doorChanged": {
      const doors = shownOn(islands, view.objects).filter(({ id }) => id === event.door);
      return doors.map((door) => sparks(onChart(islands, door), "#e8dcc0", 12));
    }
    case "healed":
      return around(event.subject, (at) => [
        sparks(at, HEALED, 5),
        words(at, `+${event.amount}`, 19, HEALED),
      ]);
    case "effectApplied": {
      const colour = content.effects[event.effect]?.harmful ? MAGIC : HEALED;
      return around(event.subject, (at) => [
        words(below(at), nameOf(content.effects, event.effect), 13, colour),
      ]);
    }
    case "dispelled":
    case "interrupted":
    case "taunted":
    case "enemyRevived":
      return around(event.subject, (at) => [
        ring(at, 1, MAGIC),
        words(below(at), DEEDS[event.event], 13, MAGIC),
      ]);
    case "summoned":
      return around(event.subject, (at) => [ring(at, 1, MAGIC), sparks(at, MAGIC, 10)]);
    case "bossPhase":
      return around(event.enemy, (at) => [ring(at, 5, GOLD), ring(at, 3, HURT)]);
    case "petChanged": {
      const pet = view.pets.find(({ owner }) => owner === event.player);
      return around(pet?.id ?? event.player, (at) => [sparks(at, "#bff3ff", 12)]);
    }
    case "enemyPhase": {
      const danger = shownOn(islands, scene.dangers).find(({ enemy }) => enemy === event.enemy);
      if (event.phase !== "active" || danger?.shape !== "circle") return [];
      const at = onChart(islands, { ...danger.at, area: danger.area });
      return [ring(at, danger.radius, "#fff"), sparks(at, "#e8dcc0", 14)];
    }
    default:
      return [];
  }
}

/** A word that comes with a number starts lower, so that both can be read. */
function below({ x, y }: Point): Point {
  return { x, y: y + 0.5 };
}

function words({ x, y }: Point, text: string, size: number, colour: string): Flourish {
  const lane = LANES[wordsShown++ % LANES.length] ?? 0;
  return {
    lastsMs: 900,
    draw(frame, age) {
      frame.pen.globalAlpha = Math.min(1, 4 * (1 - age));
      const at = { x: x + lane * (1 + age / 2), y: y - 1.9 + (1 - age) ** 3 };
      letter(frame, text, at, size * (1 + Math.max(0, 0.5 - 4 * age)), colour);
    },
  };
}

function sparks({ x, y }: Point, colour: string, count: number): Flourish {
  const seed = Math.random() * 1e6;
  return {
    lastsMs: 420,
    draw({ pen }, age) {
      for (let spark = 0; spark < count; spark++) {
        const angle = luckAt(seed, spark) * 2 * Math.PI;
        const out = (0.5 + luckAt(seed, spark, 1)) * (1 - (1 - age) ** 3);
        const fallen = 0.4 * age * age - 0.2;
        fill(
          pen,
          circle(x + Math.cos(angle) * out, y + Math.sin(angle) * out + fallen, 0.1 * (1 - age)),
          colour,
        );
      }
    },
  };
}

/** A few short rays, for what is too common to have sparks. */
export function burst({ x, y }: Point, radius: number, colour: string): Flourish {
  return {
    lastsMs: 220,
    draw({ pen }, age) {
      const rays = new Path2D();
      for (let ray = 0; ray < 6; ray++) {
        const [across, down] = [
          Math.cos((ray * Math.PI) / 3) * radius,
          Math.sin((ray * Math.PI) / 3) * radius,
        ];
        rays.moveTo(x + across * age, y + down * age);
        rays.lineTo(x + across * (0.5 + age / 2), y + down * (0.5 + age / 2));
      }
      stroke(pen, rays, colour, 0.1 * (1 - age));
    },
  };
}

function ring({ x, y }: Point, radius: number, colour: string): Flourish {
  return {
    lastsMs: 380,
    draw: ({ pen }, age) =>
      stroke(pen, circle(x, y, radius * (1 - (1 - age) ** 3)), colour, 0.22 * (1 - age)),
  };
}
