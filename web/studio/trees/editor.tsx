import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isError } from "../../../src/faults/fault.ts";
import type { TreeFile } from "../../../src/protocol/studio.ts";
import { Complaint, FaultList, Question, Section, Tool } from "../parts.tsx";
import { linkTo } from "../place.ts";
import type { Project } from "../project.ts";
import type { Assignment } from "./draft.ts";
import { add, connect, NEW_TREE, nodeOf, parentOf, remove, type Tree } from "./edits.ts";
import { useTreeFaults } from "./faults.ts";
import { bestType, triableTypes } from "./fit.ts";
import { Graph } from "./graph.tsx";
import { useShortcuts } from "./keys.ts";
import { KINDS, type Kind, newNode } from "./kinds.ts";
import { NodePanel } from "./node-panel.tsx";
import { drafts, useDraft } from "./open-drafts.ts";
import { STAND_IN, withStandIn } from "./stand-in.ts";
import { Trial } from "./trial.tsx";
import { Users } from "./users.tsx";

interface EditorProps {
  project: Project;
  name: string;
  file: TreeFile | undefined;
  /** The choice of tree. */
  children: ComponentChildren;
}

export function Editor({ project, name, file, children }: EditorProps) {
  const { content } = project;
  const triable = useMemo(() => withStandIn(content), [content]);
  const draft = useDraft(name, file);
  const { tree } = draft;
  const [chosen, select] = useState<string>();
  const [linking, setLinking] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [discarding, setDiscarding] = useState(false);
  const [trying, setTrying] = useState(false);
  const [chosenType, chooseType] = useState<string>();
  const [running, setRunning] = useState<string | null>(null);
  const faults = useTreeFaults(content, name, tree);
  const selected = [chosen, tree.root].find((id) => nodeOf(tree, id));
  /** The enemy that the tree is tried on. */
  const type = useMemo(
    () => triableTypes(triable).find((id) => id === chosenType) ?? bestType(triable, name, tree) ?? STAND_IN,
    [triable, chosenType, tree],
  );

  const clearNotices = (): void => {
    setLinking(undefined);
    setRefusal(undefined);
    setDiscarding(false);
  };
  const attempt = (work: Promise<void>): Promise<void> => {
    clearNotices();
    return work.catch(({ message }: Error) => setRefusal(message));
  };
  const apply = (outcome: Tree | string, next = selected): void => {
    clearNotices();
    if (typeof outcome === "string") {
      setRefusal(outcome);
      return;
    }
    draft.change(outcome, tree);
    select(next);
  };
  const addNode = (kind: Kind): void => {
    const ability = triable.enemies[type]?.abilities[0] ?? Object.keys(content.ai.abilities)[0];
    const added = add(tree, newNode(kind, ability), selected ?? tree.root);
    apply(added.tree, added.id);
  };
  const close = (): void => {
    drafts.delete(name);
    // Replace the history entry, or Back would open this tree's address and so create the draft again.
    location.replace(linkTo({ page: "trees" }));
  };
  const discard = (): void => {
    clearNotices();
    if (!draft.isNew) draft.revert();
    else if (tree === NEW_TREE && !draft.canRedo) close();
    else setDiscarding(true);
  };
  const save = () => attempt(draft.save());
  const undo = () => attempt(draft.undo());
  const redo = () => attempt(draft.redo());
  useShortcuts({
    save,
    undo,
    redo,
    delete: () => selected && apply(remove(tree, selected), parentOf(tree, selected)),
    cancel: clearNotices,
  });
  const canWrite = draft.isUnsaved && !draft.isWriting;
  const saved = file ? `Saved in ${file.path}` : "Saved";
  const status = draft.isWriting ? "Saving…" : draft.isUnsaved ? "Not saved" : saved;

  return (
    <main>
      <div class="work">
        <fieldset class="palette" aria-label="Add a node">
          <small>Add</small>
          {KINDS.map((kind) => (
            <button
              key={kind.type}
              type="button"
              data-family={kind.family}
              title={kind.does}
              onClick={() => addNode(kind)}
            >
              {kind.type}
            </button>
          ))}
        </fieldset>
        <div class="board">
          <Graph
            tree={tree}
            selected={selected}
            running={running}
            faulty={new Set(faults.filter(isError).map(({ node }) => node))}
            linking={linking}
            select={select}
            setLinking={setLinking}
            connect={(parent, child) => apply(connect(tree, parent, child), child)}
          />
          <div class="notices">
            {linking !== undefined && (
              <p class="card">
                Choose the node to put under "{linking}".{" "}
                <Tool label="Cancel" use={() => setLinking(undefined)} />
              </p>
            )}
            {refusal && <Complaint>{refusal}</Complaint>}
            {draft.assigned && (
              <p class="card written" role="status">
                <span>{describeAssignment(draft.assigned)}</span>
                <Tool label="Dismiss" icon="close" terse use={() => draft.dismiss()} />
              </p>
            )}
            {discarding && (
              <Question yes="Discard it" agree={close} cancel={clearNotices}>
                "{name}" has no file, so this cannot be undone.
              </Question>
            )}
            {draft.inConflict && (
              <Complaint>
                The file has changed on disk since you began. Your edits are not saved.
                <Tool label="Load the file" disabled={draft.isWriting} use={() => draft.resolve("theirs")} />
                <Tool label="Keep my tree" disabled={draft.isWriting} use={() => draft.resolve("mine")} />
              </Complaint>
            )}
          </div>
          <p class="aside tip">
            Children run from the top down. Drag from a node's dot to put another under it.
          </p>
        </div>
        <div class="toolbar edits">
          <Tool label="Save" primary disabled={!canWrite} use={save} />
          <Tool label="Undo" icon="undo" terse repeats disabled={!draft.canUndo} use={undo} />
          <Tool label="Redo" icon="redo" terse repeats disabled={!draft.canRedo} use={redo} />
          <Tool label="Try it" icon="play" pressed={trying} use={() => setTrying(!trying)} />
          <Tool label="Discard" disabled={!canWrite} use={discard} />
          <output class="aside" aria-label="File" title={status}>
            {status}
          </output>
        </div>
      </div>
      <aside>
        {trying ? (
          <Trial
            content={triable}
            rules={project.rules}
            name={name}
            tree={tree}
            type={type}
            choose={chooseType}
            showRunning={setRunning}
          />
        ) : (
          children
        )}
        {selected && <NodePanel content={content} tree={tree} id={selected} apply={apply} />}
        {faults.length > 0 && (
          <Section title="Faults">
            <FaultList faults={faults} />
          </Section>
        )}
        <Users project={project} name={name} draft={draft} />
      </aside>
    </main>
  );
}

function describeAssignment({ archetype, to }: Assignment): string {
  return `The archetype "${archetype}" now has ${to === null ? "no tree" : `the tree "${to}"`}.`;
}
