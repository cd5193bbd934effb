// A bounty board. Each kill earns its striker a mark. Marks buy a dressing in the field, or a lucky dip at home.

import { defineGame, z } from "tidehost/game";

const DRESSING = { marks: 2, reeds: 1, hp: 40, reach: 3 };
const DIP = { marks: 3, prizes: ["flint", "amber", "obsidian"] };

const game = defineGame({
  state: z.object({
    /** By player's id, which is theirs for the life of a world. */
    marks: z.record(z.string(), z.int().min(0)).default({}),
  }),
});

game.on("swingLanded", (world, hit) => {
  if (!hit.lethal || !world.player(hit.attacker)) return;
  const marks = (world.state.marks[hit.attacker] ?? 0) + 1;
  world.state.marks[hit.attacker] = marks;
  world.tell("bounty.earned", { player: hit.attacker, enemy: world.enemy(hit.victim)?.type, marks });
});

// Events are not kept, so whoever comes late is told how things stand.
game.on("joined", (world) => world.tell("bounty.board", { marks: world.state.marks }));

game.command("bounty.dress", z.object({ target: z.string() }), (world, player, { target }) => {
  const patient = world.player(target);
  if (patient?.dock !== player.dock || !isWithin(player, patient, DRESSING.reach))
    return world.refuse("bounty.outOfReach", "They are too far away.");
  // A refusal undoes the whole handler, so it is safe to charge first.
  if (!pay(world.state.marks, player.id, DRESSING.marks) || !player.take("reed", DRESSING.reeds))
    return world.refuse("bounty.tooPoor", `A dressing costs ${DRESSING.marks} marks and a reed.`);
  const hp = patient.heal(DRESSING.hp);
  if (hp === 0) return world.refuse("bounty.noWound", "A dressing would not help them.");
  world.tell("bounty.dressed", { player: patient.id, by: player.id, hp });
});

game.command("bounty.dip", z.object({}), (world, player) => {
  if (player.dock !== null) return world.refuse("bounty.notAtHome", "The lucky dip is at home.");
  if (!pay(world.state.marks, player.id, DIP.marks))
    return world.refuse("bounty.tooPoor", `A dip costs ${DIP.marks} marks.`);
  const item = DIP.prizes[Math.floor(world.random() * DIP.prizes.length)] ?? "flint";
  if (!player.give(item)) return world.refuse("bounty.bagFull", "Your bag is full.");
  world.tell("bounty.dipped", { player: player.id, item });
});

function pay(marks: Record<string, number>, player: string, price: number): boolean {
  const left = (marks[player] ?? 0) - price;
  if (left >= 0) marks[player] = left;
  return left >= 0;
}

function isWithin(a: { x: number; y: number }, b: { x: number; y: number }, reach: number): boolean {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= reach * reach;
}

export default game;
