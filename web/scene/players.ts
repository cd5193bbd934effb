import type { PlayerView } from "../../src/client/index.ts";
import { circle, fill, paint, stroke } from "../art/art.ts";
import { itemArt, itemColour, OAR, STAFF } from "../art/items.ts";
import { armourArt, sailorFor } from "../art/sailors.ts";
import { drawWindup } from "./abilities.ts";
import { drawAilments } from "./ailments.ts";
import type { Frame } from "./camera.ts";
import { crownOf, drawBar, drawDial, drawFigure, drawWake, feetOf } from "./figure.ts";
import { letter } from "./lettering.ts";
import type { Motion } from "./motion.ts";
import { msUntil, type Scene, share } from "./scene.ts";

const LEANS: Record<string, number> = {
  dashing: 0.45,
  windup: -0.15,
  active: 0.2,
  downed: -1.35,
  dead: -1.55,
};

export function drawPlayer(frame: Frame, scene: Scene, player: PlayerView, motion: Motion): void {
  const { content, you } = scene;
  const { radius } = content.movement;
  const { art, colour } = sailorFor(player.id);
  const feet = feetOf({ ...player, radius });
  const down = player.state === "downed" || player.state === "dead";
  if (player.id === you)
    stroke(frame.pen, circle(feet.x, feet.y, radius * 1.5, radius * 0.7), "#fffffff0", 0.06);
  drawWindup(frame, scene, player, motion);
  const isLunging = player.state === "active" && attackOf(content, player)?.shape === "lunge";
  if (player.state === "dashing" || isLunging) drawWake(frame, motion, radius * 1.2, `${colour}a0`);
  drawFigure(frame, {
    ...player,
    art: player.armor ? [...art, ...armourArt(itemColour(content, player.armor))] : art,
    x: player.x + (down ? Math.sign(Math.cos(player.facing)) * radius * 1.5 : 0),
    radius,
    stride: motion.stride,
    lean: LEANS[player.state],
    squash: 0.02 * Math.sin(frame.nowMs / 350),
    tint: motion.flashing ? "#ff6b5e" : undefined,
    opacity: player.connected && player.state !== "dead" ? 1 : 0.45,
  });
  if (!down) drawWeapon(frame, content, player, motion);
}

/** The class's ability that a player is casting. The swing and the dash are none. */
function attackOf({ abilities }: Scene["content"], { ability }: PlayerView) {
  return ability === null ? undefined : abilities[ability]?.attack;
}

function drawWeapon(
  { pen }: Frame,
  content: Scene["content"],
  player: PlayerView,
  { stateMs }: Motion,
): void {
  const { baseArc, baseRange, swingWindupMs, swingActiveMs, swingRecoveryMs } = content.combat;
  const attack = attackOf(content, player);
  // For any ability but an arc, the weapon only points along the aim.
  const isSwung = !attack || attack.shape === "arc";
  const half = isSwung ? ((attack?.arc ?? baseArc) * Math.PI) / 360 : 0;
  const leftward = Math.cos(player.facing) < 0;
  // A swing is worked out as if facing right, and mirrored, so that it always comes down from above.
  const aim = leftward ? Math.atan2(Math.sin(player.facing), -Math.cos(player.facing)) : player.facing;
  const swept = player.state === "active" ? share(stateMs, attack?.activeMs ?? swingActiveMs) : 1;
  const angles: Record<string, number> = {
    windup: aim - half - (isSwung ? 0.6 * share(stateMs, attack?.telegraphMs ?? swingWindupMs) : 0),
    active: aim - half + 2 * half * swept,
    recovery: aim + half,
  };
  const angle = angles[player.state];
  pen.save();
  pen.translate(player.x, player.y);
  pen.scale(leftward ? -1 : 1, 1);
  if (!attack && (player.state === "active" || player.state === "recovery")) {
    const fading = player.state === "recovery" ? share(stateMs, swingRecoveryMs * 0.7) : 0;
    const slash = new Path2D();
    const end = aim - half + 2 * half * swept;
    slash.arc(0, 0, baseRange, aim - half, end);
    slash.arc(0, 0, baseRange * 0.55, end, end - 0.05, true);
    slash.quadraticCurveTo(
      ...along((aim - half + end) / 2, baseRange * 1.02),
      ...along(aim - half, baseRange),
    );
    fill(pen, slash, `rgb(255 255 255 / ${0.85 * (1 - fading)})`);
  }
  if (angle === undefined) pen.translate(0.3, 0.05);
  pen.rotate((angle ?? -1.15) + Math.PI / 2);
  pen.translate(0, angle === undefined ? -0.25 : -0.7);
  pen.scale(0.036, 0.036);
  paint(pen, player.weapon ? itemArt(content, player.weapon) : content.home ? OAR : STAFF);
  pen.restore();
}

function along(angle: number, length: number): [number, number] {
  return [Math.cos(angle) * length, Math.sin(angle) * length];
}

/** What floats above every body: a name and health, or the clocks of one who is down. */
export function labelPlayer(frame: Frame, scene: Scene, player: PlayerView): void {
  const { combat, movement } = scene.content;
  const { x, y } = crownOf({ ...player, radius: movement.radius });
  drawAilments(frame, scene, { ...player, radius: movement.radius });
  if (player.state !== "downed") {
    const hurt = player.state !== "dead" && player.hp < player.maxHp;
    if (hurt) drawBar(frame, { x, y: y - 0.1 }, 0.8, share(player.hp, player.maxHp), "#7be495");
    if (hasRoomForName(scene, player)) letter(frame, player.name, { x, y: y - (hurt ? 0.42 : 0.25) }, 12);
    return;
  }
  const leftMs = msUntil(scene.view, player.bleedOutEndsTick);
  drawDial(frame, player, 0.95, share(leftMs, combat.bleedOutMs), "#ff6b5e");
  if (player.reviver) {
    const done = 1 - share(msUntil(scene.view, player.reviveEndsTick), combat.reviveChannelMs);
    drawDial(frame, player, 1.17, done, "#8dffb0");
  }
  const words = player.reviver ? "Reviving…" : `${player.name} · ${Math.ceil(leftMs / 1000)}`;
  letter(frame, words, { x, y: player.y - 1.5 }, 14);
}

/** Where friends stand together, one legible name is better than a blot of several. */
function hasRoomForName({ view, you }: Scene, player: PlayerView): boolean {
  const crowds = ({ id, area, x, y }: PlayerView): boolean =>
    id !== you && area === player.area && Math.abs(x - player.x) < 1.5 && Math.abs(y - player.y) < 0.5;
  return view.players.find(crowds) === player;
}
