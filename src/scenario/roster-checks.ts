// What no schema can tell: that the names in a scenario name something, and that its bodies stand on ground.

import { fightsPlayers } from "../content/checks/telegraphs.ts";
import { HOME_AREA } from "../content/compile/areas.ts";
import { MAX_PACK_SIZE } from "../content/schema/ai/encounter.ts";
import { errorAt, type Fault, faultsFromZod, faultsUnder, warningAt } from "../faults/fault.ts";
import type { Path } from "../faults/path.ts";
import { didYouMean, show } from "../faults/wording.ts";
import { MAX_GROUPS } from "../protocol/visibility.ts";
import { countOf } from "../sim/core/inventory.ts";
import { findArea } from "../sim/core/places.ts";
import type { World } from "../sim/core/world.ts";
import { BLOCKED, cellUnder, SHUT_DOOR } from "../sim/map/terrain.ts";
import { pointFrom } from "../sim/math/vector.ts";
import { landsOf } from "../sim/modules/tide/lands.ts";
import { misfitOf } from "../sim/script/definition.ts";
import { castFaults, classOf } from "./cast-checks.ts";
import { unknown } from "./names.ts";
import type { Scenario } from "./scenario.ts";
import type { Line, ScenarioEnemy, ScenarioPlayer } from "./schema.ts";
import { areaNameFor, emptyStage, kitFor } from "./stage.ts";

export function rosterFaults(scenario: Scenario): Fault[] {
  const world = emptyStage(scenario);
  const { players, enemies = [], script } = scenario;
  return [
    ...repeatedIds(scenario),
    ...tooManyViewers(scenario),
    ...players.flatMap((player, i) => playerFaults(scenario, world, player, ["players", i])),
    ...enemies.flatMap((enemy, i) => enemyFaults(scenario, world, enemy, ["enemies", i])),
    ...enemies.flatMap((enemy, i) => packFaults(scenario, enemy, ["enemies", i, "pack"])),
    ...script.flatMap((line, i) => lineFaults(scenario, world, line, ["script", i])),
  ];
}

function tooManyViewers({ rules, players }: Scenario): Fault[] {
  if ((rules.content.world?.visibility ?? "world") === "world" || players.length <= MAX_GROUPS) return [];
  return [
    errorAt(
      ["players"],
      `has ${players.length}. With world.visibility, a scenario has ${MAX_GROUPS} at most.`,
    ),
  ];
}

function repeatedIds(scenario: Scenario): Fault[] {
  const seen = new Set<string>();
  return (["players", "enemies"] as const).flatMap((list) =>
    (scenario[list] ?? []).flatMap(({ id }, i) => {
      if (seen.has(id)) return [errorAt([list, i, "id"], `is ${show(id)}, which is taken. Choose another.`)];
      seen.add(id);
      return [];
    }),
  );
}

function playerFaults(scenario: Scenario, world: World, player: ScenarioPlayer, path: Path): Fault[] {
  const { rules } = world;
  const items = [...rules.items.keys()];
  const { slots } = kitFor(rules, player);
  const gear = (["weapon", "armor"] as const).flatMap((kind) => {
    const ofKind = items.filter((item) => rules.items.get(item)?.kind === kind);
    return player[kind] ? unknown([...path, kind], player[kind], ofKind, `${kind} in items.json`) : [];
  });
  const bag = Object.entries(player.bag).flatMap(([item, count]) => {
    const at = [...path, "bag", item];
    if (!rules.items.has(item))
      return [{ ...errorAt(at, `is not in items.json.${didYouMean(item, items)}`), inKey: true }];
    const room = countOf(slots, item);
    return room < count ? [errorAt(at, `is ${count}, but the bag has room for only ${room}.`)] : [];
  });
  const area = areaNameFor(world, scenario, player);
  return [
    ...(player.at ? footingFaults(world, area, player.at, [...path, "at"]) : []),
    ...(!player.at && typeof player.dock === "number" ? [errorAt([...path, "dock"], 'needs an "at".')] : []),
    ...(!player.at && player.area !== undefined ? [errorAt([...path, "area"], 'needs an "at".')] : []),
    ...profileFaults(world, player.profile, [...path, "profile"]),
    ...classFaults(scenario, player, path),
    ...(player.latencyMs && !player.bot ? [errorAt([...path, "latencyMs"], 'needs a "bot".')] : []),
    ...gear,
    ...(player.pet ? unknownPet(world, [...path, "pet"], player.pet) : []),
    ...bag,
  ];
}

function classFaults(scenario: Scenario, player: ScenarioPlayer, path: Path): Fault[] {
  const own = classOf(scenario, player);
  const classes = [...scenario.rules.classes.keys()].filter((id) => id !== null);
  if (!own) return unknown([...path, "class"], `${player.class}`, classes, "class in classes.json");
  const setting = own.id === null ? "combat.maxHp" : `classes.${own.id}.maxHp`;
  return tooHealthy([...path, "hp"], player.hp, own.maxHp, setting);
}

function enemyFaults(scenario: Scenario, world: World, enemy: ScenarioEnemy, path: Path): Fault[] {
  const { npcTypes, unfitAsFoes } = world.rules;
  const type = npcTypes.get(enemy.type);
  const types = [...npcTypes.keys()];
  const area = areaNameFor(world, scenario, enemy);
  const unfit = type && fightsPlayers(enemy.team ?? type.team) && unfitAsFoes.get(type.id);
  return [
    ...unknown([...path, "type"], enemy.type, types, "enemy type"),
    ...(unfit ? [errorAt(path, `sets ${show(enemy.type)} against players. ${unfit}`)] : []),
    ...footingFaults(world, area, enemy.at, [...path, "at"]),
    ...enemy.patrol.flatMap((at, i) => footingFaults(world, area, at, [...path, "patrol", i])),
    ...(type ? tooHealthy([...path, "hp"], enemy.hp, type.hp, `enemies.${type.id}.hp`) : []),
  ];
}

function lineFaults(scenario: Scenario, world: World, line: Line, path: Path): Fault[] {
  const players = scenario.players.map(({ id }) => id);
  const enemies = scenario.enemies ?? [];
  const walkers = enemies
    .filter((enemy) => !enemy.dummy && isTacticalType(scenario, enemy))
    .map(({ id }) => id);
  const faults =
    line.do === "moveTo"
      ? unknown([...path, "who"], line.who, walkers, "enemy with a tactical brain")
      : unknown([...path, "who"], line.who, players, "player");
  if (line.do === "summonPet") faults.push(...unknownPet(world, [...path, "pet"], line.pet));
  if (line.do === "petOrder" && line.order === "attack") {
    if (line.target === undefined)
      faults.push(errorAt([...path, "target"], "is missing. Name an enemy to attack."));
    else
      faults.push(
        ...unknown(
          [...path, "target"],
          line.target,
          enemies.map(({ id }) => id),
          "enemy",
        ),
      );
  }
  if (line.tick > scenario.ticks)
    faults.push(warningAt([...path, "tick"], `is ${line.tick}, but the last tick is ${scenario.ticks}.`));
  if ((line.do === "revive" || line.do === "release") && line.target !== undefined)
    faults.push(...unknown([...path, "target"], line.target, players, "player"));
  if (line.do === "craft")
    faults.push(...unknown([...path, "recipe"], line.recipe, [...scenario.rules.recipes.keys()], "recipe"));
  if (line.do === "cast" || line.do === "loose")
    faults.push(...faultsUnder(path, castFaults(scenario, line)));
  if (line.do === "send") faults.push(...sendFaults(world, line, path));
  // Without a pinned map, which land is docked at that tick is known only in play, so the point is checked
  // then.
  if (line.do === "place") {
    const area = areaNameFor(world, scenario, line);
    const isKnownNow = scenario.pinnedLand !== null || !world.tide || !area.startsWith("dock-");
    // A door may be open by then.
    if (isKnownNow) faults.push(...footingFaults(world, area, line.at, [...path, "at"], true));
  }
  if (line.do === "interact" && line.object !== undefined && !line.object.startsWith("dock-")) {
    const objects = world.areas.flatMap((area) => [...(area?.objects.values() ?? [])]);
    const usable = objects.filter(({ kind }) => kind === "door" || kind === "prop").map(({ id }) => id);
    faults.push(...unknown([...path, "object"], line.object, usable, "door or prop"));
  }
  return faults;
}

function profileFaults({ rules }: World, profile: object | undefined, path: Path): Fault[] {
  if (!profile) return [];
  const schema = rules.game?.profile;
  if (!schema) return [errorAt(path, "is for a game whose game.ts has a profile schema.")];
  const error = misfitOf(schema, profile);
  return error ? faultsUnder(path, faultsFromZod(error, profile, schema)) : [];
}

function sendFaults(
  { rules }: World,
  { command, fields }: Extract<Line, { do: "send" }>,
  path: Path,
): Fault[] {
  const schema = rules.game?.commands.get(command)?.fields;
  const known = [...(rules.game?.commands.keys() ?? [])];
  if (!schema) return unknown([...path, "command"], command, known, "command in game.ts");
  const error = misfitOf(schema, fields);
  return error ? faultsUnder([...path, "fields"], faultsFromZod(error, fields, schema)) : [];
}

function isTacticalType({ rules }: Scenario, { type }: ScenarioEnemy): boolean {
  // An unknown type passes here, since `enemyFaults` reports it and one fault is enough.
  return rules.npcTypes.get(type)?.brains.length !== 0;
}

function packFaults(scenario: Scenario, enemy: ScenarioEnemy, path: Path): Fault[] {
  if (enemy.pack === undefined) return [];
  if (!isTacticalType(scenario, enemy)) return [errorAt(path, "is for enemies with a tactical brain.")];
  const members = (scenario.enemies ?? []).filter(({ pack }) => pack === enemy.pack);
  if (members[MAX_PACK_SIZE] === enemy) return [errorAt(path, `is full. A pack holds ${MAX_PACK_SIZE}.`)];
  return unknown(path, enemy.pack, [...scenario.rules.packs.keys()], "pack");
}

function unknownPet({ rules }: World, path: Path, type: string): Fault[] {
  const pets = [...(rules.pets?.types.keys() ?? [])];
  return unknown(path, type, pets, "pet");
}

function tooHealthy(path: Path, hp: number | undefined, most: number, setting: string): Fault[] {
  if (hp === undefined || hp <= most) return [];
  return [errorAt(path, `is ${hp}, but full health is ${most}. Lower it, or set ${show(setting)}.`)];
}

function footingFaults(
  world: World,
  area: string,
  at: [number, number],
  path: Path,
  doorsOpen = false,
): Fault[] {
  const cause = whyNoFooting(world, area, at, doorsOpen);
  return cause ? [errorAt(path, `is ${show(at)}. ${cause}`)] : [];
}

export function whyNoFooting(
  world: World,
  name: string,
  at: [number, number],
  doorsOpen = false,
): string | undefined {
  const area = findArea(world, name);
  const dock = world.tide && /^dock-(\d)$/.exec(name)?.[1];
  if (dock !== undefined && !area?.open) return `No land is docked at dock ${dock}.`;
  if (!area) {
    const names = world.areas.flatMap((each) => each?.name ?? []);
    return `There is no area ${show(name)}.${didYouMean(name, names)}`;
  }
  const { terrain } = area;
  const { width, height } = terrain;
  const [x, y] = at;
  const land = world.tide?.pinnedLand === null ? show(landsOf(world)[Number(dock)]?.template) : "the map";
  const ground = dock !== undefined ? land : name === HOME_AREA ? name : show(name);
  if (x < 0 || y < 0 || x >= width || y >= height)
    return `That is off the edge of ${ground}, which is ${width} cells wide and ${height} high.`;
  if ((terrain.opaque[Math.floor(y) * width + Math.floor(x)] ?? 0) >= SHUT_DOOR)
    return doorsOpen ? undefined : `That cell of ${ground} is in a shut door.`;
  if (cellUnder(terrain, pointFrom(at)) !== BLOCKED) return undefined;
  return `That cell of ${ground} is blocked. The first cell's centre is [0.5, 0.5].`;
}
