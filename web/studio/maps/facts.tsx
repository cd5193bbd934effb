// The measures of a map, beside its preview.

import { useMemo } from "preact/hooks";
import { describeWalk, stripTimes } from "../../../src/content/readout.ts";
import type { Rules } from "../../../src/content/rules.ts";
import { BANDS } from "../../../src/sim/modules/tide/definitions.ts";
import { nameOf } from "../../scene/scene.ts";
import { Facts } from "../parts.tsx";
import type { Project } from "../project.ts";
import type { Preview } from "./preview.ts";

export function AreaFacts({ rules, id }: { rules: Rules; id: string }) {
  const area = rules.fixedAreas.get(id);
  if (!area) return null;
  const { start } = rules;
  return (
    <Facts
      facts={{
        Size: `${area.rows[0]?.length} × ${area.rows.length}`,
        Safe: area.safe ? "yes" : "no",
        "When empty": area.neverSleeps ? "runs on" : "sleeps",
        "Players start": rules.areas[start.area]?.name === id ? `at ${start.x}, ${start.y}` : undefined,
      }}
    />
  );
}

type LandFactsProps = NonNullable<Preview["land"]> & { project: Project; id: string };

export function LandFacts({ project: { rules, content }, id, layout, cycle }: LandFactsProps) {
  const strip = useMemo(() => stripTimes(content), [rules]).find((time) => time.land === id);
  const nodes = BANDS.map((band) => [
    `Nodes, ${band}`,
    tally(layout.nodes.filter((node) => node.band === band).map(({ item }) => nameOf(content.items, item))),
  ]);
  return (
    <Facts
      facts={{
        Size: `${layout.terrain.width} × ${layout.terrain.height}`,
        Docks: cycle === undefined ? "never: it is not in the tide's pool" : `in cycle ${cycle} of this seed`,
        ...Object.fromEntries(nodes),
        "Walk to mid": strip && describeWalk(strip.walks.mid),
        "Walk to deep": strip && describeWalk(strip.walks.deep),
        "Strip time":
          strip &&
          `${Math.round(strip.twoPlayersSecs)} s for two, ${Math.round(strip.fivePlayersSecs)} s for five`,
      }}
    />
  );
}

function tally(names: string[]): string {
  const counts = [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} ${name}`);
  return counts.join(", ") || "no nodes";
}
