import { useEffect, useMemo, useState } from "preact/hooks";
import { checkContent } from "../../../src/content/load.ts";
import type { Content } from "../../../src/content/schema/content.ts";
import { describeFault, type Fault } from "../../../src/faults/fault.ts";
import { startsWith } from "../../../src/faults/path.ts";
import type { Tree } from "./edits.ts";

interface TreeFault extends Fault {
  /** The node that it is in, if it is in one. */
  node: unknown;
}

const SETTLE_MS = 150;

/** What `check` would say of a draft: its own faults, and those that it gives the enemies that run it. */
export function useTreeFaults(content: Content, name: string, tree: Tree): TreeFault[] {
  const [faults, setFaults] = useState<TreeFault[]>([]);
  const known = useMemo(
    () => new Set(checkContent(content).faults.map((fault) => describeFault(fault))),
    [content],
  );
  useEffect(() => {
    const timer = setTimeout(() => {
      const place = ["ai", "trees", name];
      const draft = { ...content, ai: { ...content.ai, trees: { ...content.ai.trees, [name]: tree } } };
      const found = checkContent(draft).faults.flatMap((fault): TreeFault[] => {
        if (!startsWith(fault.path, place)) {
          return known.has(describeFault(fault))
            ? []
            : [{ ...fault, node: undefined, message: describeFault(fault) }];
        }
        const path = fault.path.slice(place.length);
        const [key, node, field] = path;
        if (field === "child" && tree.nodes[node ?? ""]?.child === undefined) {
          return [
            {
              ...fault,
              node,
              message: `${node} needs a child. Select it and add one, or drag from its dot.`,
            },
          ];
        }
        if (field === "ability" && Object.keys(content.ai.abilities).length === 0) {
          const message = `${node} needs an ability, and the game has none. Add a file to ai/abilities.`;
          return [{ ...fault, node, message }];
        }
        const message = describeFault({ ...fault, path: key === "nodes" ? path.slice(1) : path }, "The tree");
        return [{ ...fault, node, message }];
      });
      setFaults(found);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [known, name, tree]);
  return faults;
}
