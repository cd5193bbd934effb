import type { BodyView, GameEvent, Layout } from "../../src/client/index.ts";
import { beginFrame, type Camera, drawFrom, type Frame, shows } from "./camera.ts";
import { drawDanger } from "./dangers.ts";
import { type Effect, effectsOf } from "./effects.ts";
import { drawEnemy, labelEnemy } from "./enemies.ts";
import { Ground } from "./ground.ts";
import { Hitstop } from "./hitstop.ts";
import { drawNode, drawWaymarks } from "./landmarks.ts";
import { type Motion, Motions } from "./motion.ts";
import { drawPlayer, labelPlayer } from "./players.ts";
import { type Island, islandsIn, type Scene, unitsLeft } from "./scene.ts";
import { drawSea } from "./sea.ts";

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
  readonly #grounds = new WeakMap<Layout, Ground>();
  readonly #motions = new Motions();
  readonly #hitstop = new Hitstop();
  #effects: Effect[] = [];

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
    this.#drawEffects(frame);
    this.#motions.forgetUnseen(scene.nowMs);
    return frame;
  }

  /** The sea and the ground alone. */
  drawIslands(scene: Scene, camera: Camera): Frame {
    const frame = beginFrame(this.#canvas, camera, scene.nowMs);
    const islands = islandsIn(scene);
    drawSea(frame);
    for (const island of islands) drawFrom(frame, island, (local) => this.#groundOf(island).drawWater(local));
    for (const island of islands) drawFrom(frame, island, (local) => this.#groundOf(island).drawLand(local));
    return frame;
  }

  #groundOf({ layout, palette }: Island): Ground {
    const ground = this.#grounds.get(layout) ?? new Ground(layout, palette);
    this.#grounds.set(layout, ground);
    return ground;
  }

  #drawLife(frame: Frame, scene: Scene, island: Island, held: string[]): void {
    const { bounds, nowMs } = frame;
    const motionOf = (body: BodyView, state: string): Motion =>
      this.#motions.follow(body, state, nowMs, held.includes(body.id));
    const inSight = (body: BodyView): boolean => body.dock === island.dock && shows(bounds, body, MARGIN);
    const players = scene.view.players.filter(inSight);
    const enemies = [...scene.view.enemies, ...scene.view.pets].filter(inSight);
    drawWaymarks(frame, scene, island);
    for (const danger of scene.dangers) if (danger.dock === island.dock) drawDanger(frame, danger);
    const standing = [
      ...island.layout.nodes.flatMap((node, index) =>
        shows(bounds, node, 1)
          ? { y: node.y, draw: () => drawNode(frame, scene, node, unitsLeft(island, index)) }
          : [],
      ),
      ...enemies.map((enemy) => ({
        y: enemy.y,
        draw: () => drawEnemy(frame, scene, enemy, motionOf(enemy, enemy.phase)),
      })),
      ...players.map((player) => ({
        // Sort a standing player as if a little nearer, or a large enemy just in front would hide them.
        y: player.y + (player.state === "downed" ? 0 : 1.5),
        draw: () => drawPlayer(frame, scene, player, motionOf(player, player.state)),
      })),
    ];
    for (const { draw } of standing.sort((a, b) => a.y - b.y)) draw();
    for (const enemy of enemies) labelEnemy(frame, scene, enemy);
    for (const player of players) labelPlayer(frame, scene, player);
  }

  #drawEffects(frame: Frame): void {
    this.#effects = this.#effects.filter(({ startMs, lastsMs, draw }) => {
      const age = (frame.nowMs - startMs) / lastsMs;
      if (age < 0 || age >= 1) return false;
      draw(frame, age);
      frame.pen.globalAlpha = 1;
      return true;
    });
  }
}
