import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { showTitleScene } from "../scene/title-scene.ts";

/** The frame of every page but the game itself. */
export function Backdrop({ children }: { children: ComponentChildren }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? showTitleScene(canvas.current) : undefined), []);
  return (
    <>
      <canvas class="stage" ref={canvas} />
      <main class="front">
        <h1>Tidehost</h1>
        {children}
      </main>
    </>
  );
}
