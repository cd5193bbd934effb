// Tries a draft on an enemy, against a bot, before anything is saved.

import { useEffect, useMemo, useState } from "preact/hooks";
import { checkScenario } from "../../../src/scenario/load.ts";
import type { Content } from "../../../src/sim/content/schema/content.ts";
import { slotsOf } from "../../../src/sim/content/tactical/brain.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { nameOf } from "../../scene/scene.ts";
import { Choice, Facts, Section } from "../parts.tsx";
import type { Project } from "../project.ts";
import { useProjector } from "../viewer/projector.ts";
import { type Reel, scenarioReel } from "../viewer/reel.ts";
import { Timeline } from "../viewer/timeline.tsx";
import { Chart } from "../world/chart.tsx";
import type { Tree } from "./edits.ts";

interface TrialProps {
  project: Project;
  name: string;
  tree: Tree;
  showRunning(node: string | null): void;
}

const ARENA = {
  ticks: 30 * TICK_HZ,
  map: Array.from({ length: 10 }, () => ".".repeat(14)),
  players: [{ id: "Bot", at: [3.5, 5], bot: "skilled" }],
};

export function Trial({ project: { content, rules }, name, tree, showRunning }: TrialProps) {
  const types = Object.entries(content.enemies).filter(([, { brain, pet }]) => brain === "tactical" && !pet);
  const [chosen, choose] = useState<string>();
  const [type] =
    types.find(([id]) => id === chosen) ??
    types.find(([, enemy]) => slotsOf(enemy, content.ai).tree === name) ??
    types[0] ??
    [];
  const reel = useMemo(() => {
    if (!type) return undefined;
    const file = { ...ARENA, enemies: [{ id: type, type, at: [9, 5], facing: [-1, 0] }] };
    const { scenario } = checkScenario(file, withTreeOn(content, type, name, tree), undefined, rules.game);
    return scenario && scenarioReel(scenario);
  }, [rules, type, tree]);
  return (
    <Section title="Trial">
      <Choice
        label="Try it on"
        value={type}
        options={types.map(([id]) => [id, nameOf(content.enemies, id)])}
        choose={choose}
      />
      {reel ? (
        <Bout key={type} reel={reel} showRunning={showRunning} />
      ) : (
        <p class="aside">
          {type ? "Mend the tree's errors to try it." : "The content has no tactical enemy to try it on."}
        </p>
      )}
    </Section>
  );
}

function Bout({ reel, showRunning }: Pick<TrialProps, "showRunning"> & { reel: Reel }) {
  const projector = useProjector(reel, true);
  const { inspection, events } = projector;
  const [id, npc] = Object.entries(inspection.npcs)[0] ?? [];
  const running = npc?.tactical?.treeNode ?? null;
  useEffect(() => {
    showRunning(running);
    return () => showRunning(null);
  }, [running]);
  return (
    <div class="trial">
      <Chart rules={reel.rules} inspection={inspection} events={events} picked={id} opensOn="whole" />
      <Timeline projector={projector} length={reel.length} />
      <Facts facts={{ Mode: npc?.mode ?? "gone", "Tree node": running ?? "none" }} />
    </div>
  );
}

/** The tree goes on the archetype if there is one, since that wins over the enemy's own slots. */
function withTreeOn(content: Content, type: string, name: string, tree: Tree): unknown {
  const { enemies, ai } = content;
  const enemy = enemies[type];
  const archetype = enemy?.archetype;
  const given = archetype ? { [archetype]: { ...ai.archetypes[archetype], tree: name } } : {};
  return {
    ...content,
    enemies: archetype ? enemies : { ...enemies, [type]: { ...enemy, ai: { ...enemy?.ai, tree: name } } },
    ai: { ...ai, trees: { ...ai.trees, [name]: tree }, archetypes: { ...ai.archetypes, ...given } },
  };
}
