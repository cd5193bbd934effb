import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { showPlainTitleScene, showTitleScene } from "../scene/title-scene.ts";

/** The frame of every page but the game itself. It has no picture until `hasTide` is known. */
export function Backdrop({
  hasTide,
  children,
}: {
  hasTide: boolean | undefined;
  children: ComponentChildren;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current || hasTide === undefined) return;
    return (hasTide ? showTitleScene : showPlainTitleScene)(canvas.current);
  }, [hasTide]);
  return (
    <>
      <canvas class="stage" ref={canvas} />
      <main class="front" data-tide={hasTide}>
        <h1>Tidehost</h1>
        {children}
      </main>
    </>
  );
}
