import type { Rules } from "../../../src/content/rules.ts";
import { counted } from "../../../src/faults/wording.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import { Section } from "../parts.tsx";
import { objectsIn } from "./objects.ts";

interface ObjectListProps {
  rules: Rules;
  inspection: Inspection;
  area: string;
  /** The ids of those that `check` finds fault with. */
  faulty?: ReadonlySet<string>;
}

export function ObjectList({ rules, inspection, area, faulty }: ObjectListProps) {
  const objects = objectsIn(rules, inspection.view, area);
  if (objects.length === 0) return null;
  return (
    <Section title={counted(objects.length, "object")}>
      <ul class="objects">
        {objects.map(({ id, kind, detail }) => (
          <li key={id} data-object={id} data-faulty={faulty?.has(id)}>
            <code>{id}</code>
            <small>{detail ? `${kind}: ${detail}` : kind}</small>
          </li>
        ))}
      </ul>
    </Section>
  );
}
