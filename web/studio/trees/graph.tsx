import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../../../src/client/index.ts";
import { childIds, nodeOf, type Tree } from "./edits.ts";
import { type DraftNode, kindOf, summaryOf } from "./kinds.ts";
import { BOX, layOut } from "./layout.ts";

interface GraphProps {
  tree: Tree;
  selected: string | undefined;
  running: string | null;
  /** The nodes that have an error. */
  faulty: ReadonlySet<unknown>;
  /** The node whose child is being chosen. */
  linking: string | undefined;
  select(id: string): void;
  setLinking(id: string | undefined): void;
  connect(parent: string, child: string): void;
}

/** In CSS pixels. It leaves room for a node's dot and tag, and a scroll bar. */
const REVEAL_MARGIN = 28;

/** To connect, drag from a node's dot to its child. A click on the dot and then on the child does the same. */
export function Graph({ tree, selected, running, faulty, linking, select, setLinking, connect }: GraphProps) {
  const sheet = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<Point>();
  const { places, width, height } = useMemo(() => layOut(tree), [tree]);
  useLayoutEffect(() => reveal(sheet.current?.querySelector("[aria-pressed=true]")), [selected]);

  const links = [...places].flatMap(([id, from]) =>
    childIds(tree, id).map((child) => {
      const to = places.get(child);
      return (
        to && (
          <path
            key={`${id} ${child}`}
            data-link={`${id} ${child}`}
            d={curve(from, { x: to.x, y: to.y + BOX.height / 2 })}
          />
        )
      );
    }),
  );
  const source = linking === undefined ? undefined : places.get(linking);
  const follow = ({ clientX, clientY, buttons }: PointerEvent, id: string): void => {
    const corner = sheet.current?.getBoundingClientRect();
    if (!corner || buttons === 0) return;
    setLinking(id);
    setPointer({ x: clientX - corner.left, y: clientY - corner.top });
  };
  const dropped = useRef(false);
  const drop = ({ clientX, clientY, currentTarget }: PointerEvent, id: string): void => {
    const under = document.elementFromPoint(clientX, clientY);
    const child = under?.closest<HTMLElement>("[data-node]")?.dataset.node;
    setPointer(undefined);
    // A drag that ends on its own dot is a click, and not a drop.
    dropped.current = under !== currentTarget;
    if (!dropped.current) return;
    if (child === undefined) setLinking(undefined);
    else connect(id, child);
  };

  return (
    <div class="graph" data-linking={linking !== undefined}>
      <div ref={sheet} style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {links}
          {source && pointer && <path class="drawn" d={curve(source, pointer)} />}
        </svg>
        {[...places].map(([id, { x, y, loose }]) => {
          const node = nodeOf(tree, id) as DraftNode;
          const family = kindOf(node)?.family ?? "leaf";
          const tag = faulty.has(id)
            ? "error"
            : id === running
              ? "running"
              : id === tree.root
                ? "root"
                : loose && "loose";
          const box = { left: `${x}px`, top: `${y}px`, width: `${BOX.width}px`, height: `${BOX.height}px` };
          return (
            <div key={id} class="node" data-node={id} data-family={family} data-tag={tag} style={box}>
              <button
                type="button"
                aria-pressed={id === selected}
                title={`${id}: ${summaryOf(node)}`}
                onClick={({ currentTarget }) => {
                  // Safari does not focus a clicked button, and the Delete key works only where the focus is.
                  currentTarget.focus();
                  if (linking === undefined) select(id);
                  else connect(linking, id);
                }}
              >
                <b>{id}</b>
                <small>{summaryOf(node)}</small>
              </button>
              {tag && <span class="tag">{tag}</span>}
              {family !== "leaf" && (
                <button
                  type="button"
                  class="port"
                  aria-label={`Connect ${id} to a child`}
                  title="Drag to a child"
                  data-active={id === linking}
                  onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
                  onPointerMove={(event) => follow(event, id)}
                  onPointerUp={(event) => drop(event, id)}
                  onClick={({ detail }) => (detail > 0 && dropped.current) || setLinking(id)}
                />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** Scrolls the graph alone. `scrollIntoView` would move a phone's page too, away from the field being typed in. */
function reveal(node: Element | null | undefined): void {
  const graph = node?.closest(".graph");
  if (!node || !graph) return;
  const [inner, outer] = [node.getBoundingClientRect(), graph.getBoundingClientRect()];
  const beyond = (start: number, end: number): number =>
    Math.min(0, start - REVEAL_MARGIN) + Math.max(0, end + REVEAL_MARGIN);
  graph.scrollBy(
    beyond(inner.left - outer.left, inner.right - outer.right),
    beyond(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}

/** From the dot of the node whose corner is at `parent`. */
function curve(parent: Point, to: Point): string {
  const [x, y] = [parent.x + BOX.width, parent.y + BOX.height / 2];
  const bend = Math.max(28, Math.abs(to.x - x) / 2);
  return `M${x} ${y}C${x + bend} ${y} ${to.x - bend} ${to.y} ${to.x} ${to.y}`;
}
