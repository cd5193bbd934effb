// Where to draw each projectile. A row says only where and when it was fired, so any moment can be drawn:
//
//   hostile    a round trip ahead, where the host will judge it against a move or a dash that is made now
//   your own   from the moment that you fire, and then eased onto the host's line once that is known
//   the rest   as of the newest frame, like the bodies round them

import type { ProjectileView } from "../protocol/view.ts";
import { distanceFlown, turnToAim } from "../sim/core/projectile.ts";
import { castRay } from "../sim/map/line-of-sight.ts";
import { distanceToTouch, point, pointAlong } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import { lerp } from "./interpolation-buffer.ts";
import type { PredictedPlayer } from "./predicted-state.ts";
import { foesInView } from "./targeting.ts";

/** How long one of your own takes to ease onto the host's line. */
const EASING_TICKS = 15;

/** The three clocks that a scene is drawn by, each with its fraction. */
export interface Moment {
  seenTick: number;
  actTick: number;
  /** The predicted player's. */
  ownTick: number;
}

/** One of your own. Its rows are as the prediction has it and, once the host has fired it, as the host does. */
interface OwnShot {
  predicted: ProjectileView;
  confirmed?: { id: string; sinceTick: number };
}

export class DrawnProjectiles {
  #own: OwnShot[] = [];
  #lastSerial = 0;

  /** Call it with each view. One of your own lasts until the host has ended it, or has turned out not to fire it. */
  follow(clientView: ClientView, predicted: PredictedPlayer): void {
    const { view, me } = clientView;
    this.#takeVolleys(clientView, predicted);
    if (this.#own.length === 0) return;
    const rows = view.projectiles.filter(({ owner, serial }) => owner === me.id && serial > 0);
    const taken = new Set(this.#own.map(({ confirmed }) => confirmed?.id));
    this.#own = this.#own.filter((shot) => {
      if (shot.confirmed) return rows.some(({ id }) => id === shot.confirmed?.id);
      const { serial, area } = shot.predicted;
      const row = rows.find((each) => each.serial === serial && !taken.has(each.id));
      if (row) {
        taken.add(row.id);
        shot.confirmed = { id: row.id, sinceTick: predicted.tick };
      }
      const isYetToFire =
        me.serial < serial || (me.state === "windup" && me.ability === shot.predicted.ability);
      return row !== undefined || (isYetToFire && area === me.area);
    });
  }

  draw(clientView: ClientView, predicted: PredictedPlayer, moment: Moment): ProjectileView[] {
    const { view, me } = clientView;
    this.#takeVolleys(clientView, predicted);
    const confirmed = new Map(
      this.#own.flatMap((shot) => (shot.confirmed ? [[shot.confirmed.id, shot]] : [])),
    );
    const rows = view.projectiles.flatMap((row) => {
      const own = confirmed.get(row.id);
      if (own) return drawOwn(clientView, own, row, moment);
      const isAhead = row.area === me.area && row.hostile;
      return flownTo(clientView, row, isAhead ? moment.actTick : moment.seenTick);
    });
    const unconfirmed = this.#own.filter((shot) => !shot.confirmed);
    return [...rows, ...unconfirmed.map((shot) => drawOwn(clientView, shot, undefined, moment))];
  }

  #takeVolleys({ rules, me }: ClientView, { volleys }: PredictedPlayer): void {
    for (const { serial, ability: id, from, direction, tick } of volleys) {
      const ability = serial > this.#lastSerial && rules.playerAbilities.get(id);
      if (!ability) continue;
      this.#lastSerial = serial;
      const { speed, radius, range } = ability;
      for (const [place, bearing] of ability.volley.entries()) {
        const way = point();
        turnToAim(way, bearing, direction);
        const predicted = {
          ...{ id: `${me.id}.${serial}.${place}`, area: me.area, owner: me.id, hostile: false, serial },
          ...{ ...from, fromX: from.x, fromY: from.y, facing: Math.atan2(way.y, way.x), firedTick: tick },
          ...{ ability: id, speed, radius, range },
        };
        this.#own.push({ predicted });
      }
    }
  }
}

/** It keeps the id that it was predicted with, so that a sprite can follow it. */
function drawOwn(
  clientView: ClientView,
  { predicted, confirmed }: OwnShot,
  row: ProjectileView | undefined,
  { seenTick, actTick, ownTick }: Moment,
): ProjectileView {
  // The host is yet to tell of what it meets in its last round trip of flight, so that stretch is judged here.
  const untold = actTick - seenTick + 1;
  const own = flownTo(clientView, predicted, ownTick, untold);
  if (!row || !confirmed) return { ...own, firedTick: actTick - (ownTick - predicted.firedTick) };
  const share = Math.max(0, Math.min(1, (ownTick - confirmed.sinceTick) / EASING_TICKS));
  return { ...row, id: predicted.id, ...lerp(own, flownTo(clientView, row, actTick, untold), share) };
}

/** It waits at a wall, or at a foe that it has met in its last `untoldTicks`, until the host ends it. */
function flownTo(clientView: ClientView, row: ProjectileView, tick: number, untoldTicks = 0): ProjectileView {
  const { rules, me, layout } = clientView;
  const from = point(row.fromX, row.fromY);
  const direction = point(Math.cos(row.facing), Math.sin(row.facing));
  let flown = distanceFlown(row, tick - row.firedTick);
  if (row.area === me.area) flown = castRay(layout.terrain, from, direction, flown);
  const at = point();
  const ability = untoldTicks > 0 ? rules.playerAbilities.get(row.ability) : undefined;
  if (ability?.pierce === 0 && !ability.harmless) {
    const told = Math.min(flown, distanceFlown(row, tick - untoldTicks - row.firedTick));
    pointAlong(at, from, direction, told);
    for (const foe of foesInView(clientView)) {
      const reach = row.radius + (rules.looks.get(foe.type)?.radius ?? 0);
      flown = Math.min(flown, told + distanceToTouch(at, direction, foe, reach));
    }
  }
  pointAlong(at, from, direction, flown);
  return { ...row, x: at.x, y: at.y };
}
