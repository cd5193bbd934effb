import type { BodyView, GameEvent, Layout } from "../../src/client/index.ts";
import { beginFrame, type Camera, drawFrom, type Frame, shows } from "./camera.ts";
import { drawDanger, endedAtWalls } from "./dangers.ts";
import { type Effect, effectsOf } from "./effects.ts";
import { drawEnemy, labelEnemy } from "./enemies.ts";
import { drawVoid, floorOf } from "./floor.ts";
import { Ground } from "./ground.ts";
import { Hitstop } from "./hitstop.ts";
import { drawNode, drawWaymarks } from "./landmarks.ts";
import { type Motion, Motions } from "./motion.ts";
import { drawObject, extentOf, labelObject, liesFlat } from "./objects.ts";
import { drawPlayer, labelPlayer } from "./players.ts";
import { burstsSince, drawProjectile } from "./projectiles.ts";
import { chartOf, type Island, isAtSea, islandsIn, type Scene, unitsLeft } from "./scene.ts";
import { drawSea } from "./sea.ts";
import type { Tiles } from "./tiles.ts";

/** How far off screen a body may stand and still reach into it. */
const MARGIN = 7;

/**
 * Draws scenes on a canvas. It knows nothing of a connection, and keeps only what animation needs.
 *
 * @example
 * const stage = new Stage(canvas);
 * stage.draw(scene, { x: 14, y: 10, scale: 40 });
 */
export class Stage {
  readonly #canvas: HTMLCanvasElement;
  /** A layout is replaced when a door changes, and all visits of a land share its rows. Its scatter is the visit's own. */
  readonly #grounds = new WeakMap<Layout["scatter"], Ground>();
  readonly #motions = new Motions();
  readonly #hitstop = new Hitstop();
  #floor: { rows: Layout["rows"]; tiles: Tiles } | undefined;
  #effects: Effect[] = [];
  #last: Scene | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Starts the flash, the hitstop, the number or the burst for an event. `scene` is the last that was drawn. */
  notice(event: GameEvent, scene: Scene): void {
    if ("victim" in event) this.#motions.hurt(event.victim, scene.nowMs);
    this.#hitstop.notice(event, scene);
    this.#effects.push(...effectsOf(event, scene));
  }

  /** Returns the frame, in the chart's units, for whatever the caller draws on top. */
  draw(scene: Scene, camera: Camera): Frame {
    const frame = this.drawIslands(scene, camera);
    const { scene: shown, held } = this.#hitstop.apply(scene);
    for (const island of islandsIn(scene))
      drawFrom(frame, island, (local) => this.#drawLife(local, shown, island, held));
    this.#effects.push(...burstsSince(this.#last, scene, (at) => shows(frame.bounds, at, 1)));
    this.#last = scene;
    this.#drawEffects(frame, scene);
    this.#motions.forgetUnseen(scene.nowMs);
    return frame;
  }

  /** The ground alone, and what lies round it. */
  drawIslands(scene: Scene, camera: Camera): Frame {
    const frame = beginFrame(this.#canvas, camera, scene.nowMs);
    const islands = islandsIn(scene);
    if (!isAtSea(scene)) {
      drawVoid(frame);
      for (const island of islands) this.#floorOf(island).draw(frame);
      return frame;
    }
    drawSea(frame);
    for (const island of islands) drawFrom(frame, island, (local) => this.#groundOf(island).drawWater(local));
    for (const island of islands) drawFrom(frame, island, (local) => this.#groundOf(island).drawLand(local));
    return frame;
  }

  #groundOf({ layout, palette }: Island): Ground {
    const ground = this.#grounds.get(layout.scatter) ?? new Ground(layout, palette);
    this.#grounds.set(layout.scatter, ground);
    return ground;
  }

  /** Only the last is kept, or a walk through a hundred areas would keep the tiles of them all. */
  #floorOf({ layout, palette }: Island): Tiles {
    if (this.#floor?.rows !== layout.rows)
      this.#floor = { rows: layout.rows, tiles: floorOf(layout.rows, palette) };
    return this.#floor.tiles;
  }

  #drawLife(frame: Frame, scene: Scene, island: Island, held: string[]): void {
    const { bounds, nowMs } = frame;
    const motionOf = (body: BodyView, state: string): Motion =>
      this.#motions.follow(body, state, nowMs, held.includes(body.id));
    const inSight = (body: BodyView): boolean => body.area === island.area && shows(bounds, body, MARGIN);
    const players = scene.view.players.filter(inSight);
    const enemies = [...scene.view.enemies, ...scene.view.pets].filter(inSight);
    const objects = scene.view.objects.filter(
      (object) => object.area === island.area && shows(bounds, object, extentOf(object)),
    );
    if (isAtSea(scene)) drawWaymarks(frame, scene, island);
    for (const object of objects.filter(liesFlat)) drawObject(frame, scene, object);
    for (const danger of scene.dangers)
      if (danger.area === island.area) drawDanger(frame, endedAtWalls(danger, island.layout));
    const standing = [
      ...island.layout.nodes.flatMap((node, index) =>
        shows(bounds, node, 1)
          ? { y: node.y, draw: () => drawNode(frame, scene, node, unitsLeft(island, index)) }
          : [],
      ),
      ...objects
        .filter((object) => !liesFlat(object))
        .map((object) => ({ y: object.y, draw: () => drawObject(frame, scene, object) })),
      ...enemies.map((enemy) => ({
        y: enemy.y,
        draw: () => drawEnemy(frame, scene, enemy, motionOf(enemy, enemy.phase)),
      })),
      ...players.map((player) => ({
        // Sort a standing player as if a little nearer, or a large enemy just in front would hide them.
        y: player.y + (player.state === "downed" ? 0 : 1.5),
        draw: () =>
          drawPlayer(
            frame,
            scene,
            player,
            motionOf(player, `${player.state} ${player.ability} ${player.charging}`),
          ),
      })),
    ];
    for (const { draw } of standing.sort((a, b) => a.y - b.y)) draw();
    // Over the bodies, so that none hides a shot, and the hostile ones over the rest.
    const shots = scene.view.projectiles.filter(
      (shot) => shot.area === island.area && shows(bounds, shot, shot.radius + 2),
    );
    for (const shot of shots.sort((a, b) => Number(a.hostile) - Number(b.hostile)))
      drawProjectile(frame, scene, shot);
    for (const object of objects) labelObject(frame, scene, object);
    for (const enemy of enemies) labelEnemy(frame, scene, enemy);
    for (const player of players) labelPlayer(frame, scene, player);
  }

  #drawEffects(frame: Frame, scene: Scene): void {
    this.#effects = this.#effects.filter(({ chart, startMs, lastsMs, draw }) => {
      const age = (frame.nowMs - startMs) / lastsMs;
      if (age < 0 || age >= 1 || chart !== chartOf(scene)) return false;
      draw(frame, age);
      frame.pen.globalAlpha = 1;
      return true;
    });
  }
}
