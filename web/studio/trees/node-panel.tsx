import type { Content } from "../../../src/content/schema/content.ts";
import { Section, Tool } from "../parts.tsx";
import {
  childIds,
  detach,
  makeRoot,
  nodeOf,
  parentOf,
  remove,
  rename,
  shift,
  type Tree,
  withNode,
} from "./edits.ts";
import { Fields } from "./fields.tsx";
import { type DraftNode, kindOf } from "./kinds.ts";
import { TypedField } from "./typed-field.tsx";

interface NodePanelProps {
  content: Content;
  tree: Tree;
  id: string;
  /** Takes an edit's outcome, and the node to select after it. */
  apply(outcome: Tree | string, select?: string): void;
}

export function NodePanel({ content, tree, id, apply }: NodePanelProps) {
  const node = nodeOf(tree, id) as DraftNode;
  const kind = kindOf(node);
  const parent = parentOf(tree, id);
  const siblings = parent === undefined ? [] : childIds(tree, parent);
  return (
    <Section title="Node">
      <p>
        <b>{String(node.type)}</b> <small>{kind?.does}</small>
      </p>
      <TypedField
        label="Name"
        type="text"
        value={id}
        take={(name) => {
          const outcome = name === id ? tree : rename(tree, id, name);
          if (typeof outcome === "string") return outcome;
          apply(outcome, name);
          return undefined;
        }}
      />
      {kind && (
        <Fields
          content={content}
          schema={kind.schema}
          value={node}
          change={(next) => apply(withNode(tree, id, next as DraftNode))}
        />
      )}
      <div class="row wraps">
        {siblings.length > 1 && (
          <>
            <Tool
              label="Earlier"
              repeats
              disabled={siblings[0] === id}
              use={() => apply(shift(tree, id, -1))}
            />
            <Tool
              label="Later"
              repeats
              disabled={siblings.at(-1) === id}
              use={() => apply(shift(tree, id, 1))}
            />
          </>
        )}
        {parent !== undefined && <Tool label="Detach" use={() => apply(detach(tree, id))} />}
        {id !== tree.root && <Tool label="Make root" use={() => apply(makeRoot(tree, id))} />}
        <Tool label="Delete" use={() => apply(remove(tree, id), parent)} />
      </div>
    </Section>
  );
}
