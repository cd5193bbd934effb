// Tries a draft on an enemy, against a bot, before anything is saved.

import { useEffect, useMemo } from "preact/hooks";
import { checkContent } from "../../../src/content/load.ts";
import type { Rules } from "../../../src/content/rules.ts";
import type { Content } from "../../../src/content/schema/content.ts";
import { describeFault, isError } from "../../../src/faults/fault.ts";
import { checkScenario } from "../../../src/scenario/load.ts";
import { ENEMIES_TEAM } from "../../../src/sim/core/teams.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { nameOf } from "../../scene/scene.ts";
import { Choice, Facts, FaultList, Section, Warnings } from "../parts.tsx";
import { usePlayback } from "../viewer/playback.ts";
import { type Recording, scenarioRecording } from "../viewer/recording.ts";
import { Timeline } from "../viewer/timeline.tsx";
import { Chart } from "../world/chart.tsx";
import type { Tree } from "./edits.ts";
import { misfits, triableTypes, untriable } from "./fit.ts";
import { STAND_IN } from "./stand-in.ts";

interface TrialProps {
  content: Content;
  rules: Rules;
  name: string;
  tree: Tree;
  /** The enemy that gets the tree. */
  type: string;
  choose(type: string): void;
  showRunning(node: string | null): void;
}

const ARENA = {
  ticks: 30 * TICK_HZ,
  map: Array.from({ length: 10 }, () => ".".repeat(14)),
  players: [{ id: "Bot", at: [3.5, 5], bot: "skilled" }],
};

export function Trial({ content, rules, name, tree, type, choose, showRunning }: TrialProps) {
  const { recording, errors } = useMemo(() => {
    // An ally or a neutral would never fight the bot.
    const enemy = { id: type, type, team: ENEMIES_TEAM, at: [9, 5], facing: [-1, 0] };
    const file = { ...ARENA, enemies: [enemy] };
    const tried = withTreeOn(content, type, name, tree);
    const { scenario, faults } = checkScenario(file, tried, undefined, rules.game);
    if (scenario) return { recording: scenarioRecording(scenario), errors: [] };
    // A scenario blames a fault of its content on its `set`, which means nothing here.
    const own = checkContent(tried).faults.filter(isError);
    return { errors: own.length > 0 ? own : faults.filter(isError) };
  }, [rules, type, tree]);
  const warnings = [...misfits(content, type, name, tree), ...untriable(tree)];
  return (
    <Section title="Trial">
      <Choice
        label="Try it on"
        value={type}
        options={triableTypes(content).map((id) => [id, nameOf(content.enemies, id)])}
        choose={choose}
      />
      {type === STAND_IN && (
        <p class="aside">
          The game has no enemy with <code>"brain": "tactical"</code> yet, so this one stands in.
        </p>
      )}
      <Warnings warnings={warnings} />
      {recording ? (
        <Bout recording={recording} type={type} showRunning={showRunning} />
      ) : (
        <>
          <p class="aside">The fight starts once this is mended.</p>
          <FaultList faults={errors.map((fault) => ({ ...fault, message: describeFault(fault) }))} />
        </>
      )}
    </Section>
  );
}

function Bout({
  recording,
  type,
  showRunning,
}: Pick<TrialProps, "type" | "showRunning"> & { recording: Recording }) {
  const playback = usePlayback(recording, { restarts: true });
  const { inspection, events } = playback;
  // Find it by name, not by place in the list: once it has died, the list may still hold what it summoned.
  const [id, npc] = Object.entries(inspection.npcs).find(([each]) => inspection.names[each] === type) ?? [];
  // Where the bot begins. If it dies, it comes back somewhere else.
  const arena = useMemo(() => inspection.view.players[0]?.area ?? "", [recording]);
  const running = npc?.tactical?.treeNode ?? null;
  useEffect(() => {
    showRunning(running);
    return () => showRunning(null);
  }, [running]);
  return (
    <div class="trial">
      <Chart
        rules={recording.rules}
        inspection={inspection}
        area={arena}
        events={events}
        picked={id}
        opensOn="whole"
      />
      <Timeline playback={playback} length={recording.length} />
      <Facts facts={{ Mode: npc?.mode ?? "dead", "Tree node": running ?? "none" }} />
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
