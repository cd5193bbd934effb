import type { EnemyView } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import { counted } from "../../../src/faults/wording.ts";
import type { InspectedNpc, Inspection } from "../../../src/protocol/inspection.ts";
import { type EntityId, entityName } from "../../../src/sim/core/ids.ts";
import { creatureArt } from "../../art/creatures.ts";
import { nameOf } from "../../scene/scene.ts";
import { Picture } from "../../ui/icons.tsx";
import { Facts, Section, Tool } from "../parts.tsx";

interface InspectorProps {
  rules: Rules;
  inspection: Inspection;
  picked: string | undefined;
  pick(id: string | undefined): void;
}

const NONE = "none";

/** The brain of the NPC that is picked, or else a list to pick one from. */
export function Inspector({ rules, inspection, picked, pick }: InspectorProps) {
  const { view, names, npcs } = inspection;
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
        <BrainDetails body={body} npc={npc} nameOfActor={(id) => names[entityName(id)] ?? entityName(id)} />
      </Section>
    );
  }
  return (
    <Section title={counted(bodies.length, "NPC")}>
      <p class="aside">{bodies.length > 0 ? "Pick one to see what it thinks." : "There is none just now."}</p>
      <ul class="roster">
        {bodies.map(({ id, type }) => (
          <li key={id}>
            <button type="button" class="bare" onClick={() => pick(id)}>
              <Portrait rules={rules} type={type} />
              <span>{names[id]}</span>
              <small data-fighting={npcs[id]?.target !== null}>{npcs[id]?.mode}</small>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Portrait({ rules, type }: { rules: Rules; type: string }) {
  return <Picture art={creatureArt(rules.content, type)} box="-18 -30 36 36" />;
}

function BrainDetails({
  body,
  npc,
  nameOfActor,
}: {
  body: EnemyView;
  npc: InspectedNpc;
  nameOfActor(id: EntityId): string;
}) {
  const { tactical } = npc;
  const common = {
    Health: `${npc.hp} of ${npc.maxHp}`,
    Position: `${body.x.toFixed(2)}, ${body.y.toFixed(2)}`,
    Mode: npc.mode,
    Phase: body.attack ? `${body.phase} of ${body.attack}` : body.phase,
    Target: npc.target === null ? NONE : nameOfActor(npc.target),
    Effects: body.effects.map(({ id }) => id).join(", ") || NONE,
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
