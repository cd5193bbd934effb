import type { GameContent } from "../../../src/client/game.ts";
import type { BodyView, EnemyView, PlayerView, View } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import { counted } from "../../../src/faults/wording.ts";
import type { InspectedNpc, Inspection } from "../../../src/protocol/inspection.ts";
import { classNamed, hasAbilities, loadoutOf } from "../../../src/sim/core/definitions/class.ts";
import { type EntityId, entityName } from "../../../src/sim/core/ids.ts";
import { creatureArt } from "../../art/creatures.ts";
import { maxEnergyOf } from "../../play/slots.ts";
import { chartOf, msUntil, nameOf } from "../../scene/scene.ts";
import { Picture } from "../../ui/icons.tsx";
import { Facts, Section, Tool } from "../parts.tsx";
import { Stored } from "./game-state.tsx";
import { teamAndTag } from "./objects.ts";

interface InspectorProps {
  rules: Rules;
  inspection: Inspection;
  area: string;
  picked: string | undefined;
  pick(id: string | undefined): void;
}

const NONE = "none";

/** The player or the NPC that is picked, or else lists to pick one from. */
export function Inspector(props: InspectorProps) {
  const { rules, inspection, picked, pick } = props;
  const { view, names, npcs } = inspection;
  const player = view.players.find(({ id }) => id === picked);
  if (player) return <PlayerDetails {...props} player={player} />;
  const bodies = [...view.enemies, ...view.pets];
  const body = bodies.find(({ id }) => id === picked);
  const npc = body && npcs[body.id];
  if (body && npc) {
    return (
      <Section title="Inspector">
        <div class="portrait">
          <Portrait rules={rules} type={body.type} />
          <div>
            <h3>{nameOf(rules.content.enemies, body.type)}</h3>
            <small>
              {names[body.id]} · {npc.tactical ? "tactical" : "flat"} brain
            </small>
          </div>
          <Tool label="Back to the list" icon="close" terse use={() => pick(undefined)} />
        </div>
        <progress class="bar" aria-label="Health" value={npc.hp} max={npc.maxHp} />
        <BrainDetails
          view={view}
          body={body}
          npc={npc}
          nameOfActor={(id) => names[entityName(id)] ?? entityName(id)}
        />
      </Section>
    );
  }
  return <Roster {...props} />;
}

/** Every player, and the NPCs that are on the chart. */
function Roster({ rules, inspection: { view, names, npcs }, area, pick }: InspectorProps) {
  const chartWith = (name: string): string => chartOf({ content: rules.content as GameContent, area: name });
  const all = [...view.enemies, ...view.pets];
  const bodies = all.filter((body) => chartWith(body.area) === chartWith(area));
  const hint = bodies.length > 0 ? "Pick one to see what it thinks." : "There is none here just now.";
  return (
    <>
      {view.players.length > 0 && (
        <Section title={counted(view.players.length, "player")}>
          <ul class="roster">
            {view.players.map((player) => (
              <li key={player.id}>
                <button type="button" class="bare" onClick={() => pick(player.id)}>
                  <div>
                    <bdi>{player.name}</bdi>{" "}
                    <small>{[player.team, player.class].filter(Boolean).join(", ")}</small>
                  </div>
                  <small>in {player.area}</small>
                </button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title={counted(bodies.length, "NPC")}>
        <p class="aside">
          {hint} {all.length > bodies.length && `Other areas have ${all.length - bodies.length}.`}
        </p>
        <ul class="roster">
          {bodies.map(({ id, type, team }) => (
            <li key={id}>
              <button type="button" class="bare" onClick={() => pick(id)}>
                <Portrait rules={rules} type={type} />
                <div>
                  <span>{names[id]}</span> <small>{teamAndTag(team, npcs[id]?.tag)}</small>
                </div>
                <small data-fighting={npcs[id]?.target !== null}>{npcs[id]?.mode}</small>
              </button>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

function PlayerDetails({ rules, inspection, pick, player }: InspectorProps & { player: PlayerView }) {
  const profile = inspection.script?.profiles[player.id];
  const maxEnergy = maxEnergyOf(rules.content, player);
  const phase = player.charging ? "charge" : player.state;
  return (
    <Section title="Inspector">
      <div class="portrait">
        <div>
          <h3>
            <bdi>{player.name}</bdi>
          </h3>
          <small>{player.connected ? "player" : "player, not connected"}</small>
        </div>
        <Tool label="Back to the list" icon="close" terse use={() => pick(undefined)} />
      </div>
      <progress class="bar" aria-label="Health" value={player.hp} max={player.maxHp} />
      <Facts
        facts={{
          Health: `${player.hp} of ${player.maxHp}`,
          Class: player.class ?? undefined,
          Energy: maxEnergy > 0 ? `${player.energy} of ${maxEnergy}` : undefined,
          ...whereAndWhose(player),
          Phase: player.ability === null ? phase : `${phase} of ${player.ability}`,
          Effects: effectsOn(player),
          "In flight": shotsOf(inspection.view, player),
          Profile: profile && <Stored schema={rules.game?.profile} value={profile} />,
        }}
      />
      {hasAbilities(player.class, player.granted) && (
        <Cooldowns rules={rules} view={inspection.view} player={player} />
      )}
    </Section>
  );
}

function Cooldowns({ rules, view, player }: { rules: Rules; view: View; player: PlayerView }) {
  const readyTicks = new Map(player.cooldowns);
  const rows = loadoutOf(rules, classNamed(rules, player.class), player.granted).map(({ id, auto, cost }) => {
    const leftMs = msUntil(view, readyTicks.get(id) ?? 0);
    // The view does not time an automatic one.
    const state = auto ? "automatic" : leftMs > 0 ? `ready in ${(leftMs / 1000).toFixed(2)} s` : "ready";
    return [id, cost > player.energy ? `${state}, needs ${cost} energy` : state];
  });
  return (
    <>
      <h3>Abilities</h3>
      <Facts facts={Object.fromEntries(rows)} />
    </>
  );
}

function whereAndWhose({ area, x, y, team }: BodyView): Record<string, string> {
  return { Area: area, Position: `${x.toFixed(2)}, ${y.toFixed(2)}`, Team: team };
}

function effectsOn({ effects }: BodyView): string {
  return effects.map(({ id }) => id).join(", ") || NONE;
}

/** A body's projectiles, counted by ability. With none, there is no row. */
function shotsOf({ projectiles }: View, { id }: BodyView): string | undefined {
  const counts = new Map<string, number>();
  for (const { owner, ability } of projectiles)
    if (owner === id) counts.set(ability, (counts.get(ability) ?? 0) + 1);
  return [...counts].map(([ability, count]) => `${ability} × ${count}`).join(", ") || undefined;
}

function Portrait({ rules, type }: { rules: Rules; type: string }) {
  return <Picture art={creatureArt(rules.content, type)} box="-18 -30 36 36" />;
}

function BrainDetails({
  view,
  body,
  npc,
  nameOfActor,
}: {
  view: View;
  body: EnemyView;
  npc: InspectedNpc;
  nameOfActor(id: EntityId): string;
}) {
  const { tactical } = npc;
  const common = {
    Health: `${npc.hp} of ${npc.maxHp}`,
    ...whereAndWhose(body),
    Tag: npc.tag ?? NONE,
    Mode: npc.mode,
    Phase: body.attack ? `${body.phase} of ${body.attack}` : body.phase,
    Target: npc.target === null ? NONE : nameOfActor(npc.target),
    Effects: effectsOn(body),
    "In flight": shotsOf(view, body),
  };
  if (!tactical) {
    return (
      <>
        <Facts facts={common} />
        <p class="aside">
          A flat brain walks straight at its target. It has no threat table, path, slot, tier or tree.
        </p>
      </>
    );
  }
  const { path, threats, pack } = tactical;
  const ahead =
    path.points.length > 0 ? `, ${counted(path.points.length, "point")} ahead, ${path.progress}` : "";
  return (
    <>
      <Facts
        facts={{
          ...common,
          Decision: tactical.decision ?? NONE,
          Path: `${path.result}${ahead}`,
          Slot: tactical.slot ?? NONE,
          "Detail tier": `${tactical.tier}, ${Number(tactical.updatesPerSec.toFixed(2))} Hz`,
          "Tree node": tactical.treeNode ?? NONE,
          "Boss phase": tactical.bossPhase ?? undefined,
          Pack: pack ? `${pack.role} of ${pack.id}` : undefined,
        }}
      />
      <h3>Threat table</h3>
      {threats.length === 0 && <p class="aside">It is empty.</p>}
      <ol class="threats">
        {threats.map(({ id, points }) => (
          <li key={id}>
            <span>{nameOfActor(id)}</span>
            <progress class="bar" data-low="true" value={points} max={threats[0]?.points || 1} />
            <span class="figure">{points.toFixed(1)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
