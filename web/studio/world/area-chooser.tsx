import type { GameContent } from "../../../src/client/game.ts";
import type { View } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import { counted } from "../../../src/faults/wording.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import { sourceOf } from "../../scene/scene.ts";
import { Choice } from "../parts.tsx";
import type { Focus } from "./focus.ts";

interface AreaChooserProps extends Focus {
  rules: Rules;
  inspection: Inspection;
}

const MOST_NAMED = 4;

/** Which area the chart shows, and which areas sleep. */
export function AreaChooser({ rules, inspection, area, chosen, picked, choose }: AreaChooserProps) {
  const { areas, view, names } = inspection;
  if (areas.length < 2) return null;
  const options = areas.map(({ name, awake }) => {
    const players = view.players.filter((player) => player.area === name).length;
    const status = !awake ? "asleep" : players > 0 ? counted(players, "player") : "awake";
    return [name, `${titleOf(rules, view, name)} · ${status}`] as const;
  });
  const followed = (chosen === undefined && names[picked ?? ""]) || "a player";
  const asleep = areas.flatMap(({ name, awake }) => (awake ? [] : name));
  const more = asleep.length > MOST_NAMED ? ` and ${asleep.length - MOST_NAMED} more` : "";
  return (
    <div class="card areas">
      <Choice
        label="Area"
        value={chosen ?? ""}
        options={[["", `Follow ${followed}${chosen === undefined ? `, in ${area}` : ""}`], ...options]}
        choose={(name) => choose(name || undefined)}
      />
      <output aria-label="Asleep" aria-live="off">
        {asleep.length > 0 ? `Asleep: ${asleep.slice(0, MOST_NAMED).join(", ")}${more}` : "No area sleeps"}
      </output>
    </div>
  );
}

/** An area's id, which is what files and scripts call it, and then the name that players see. */
function titleOf({ content }: Rules, view: View, area: string): string {
  const name = sourceOf({ content: content as GameContent, view }, area)?.name;
  return name && name.toLowerCase() !== area ? `${area} (${name})` : area;
}
