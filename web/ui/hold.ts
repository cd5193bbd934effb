import { useLayoutEffect, useRef } from "preact/hooks";

interface Hold {
  down(event: PointerEvent): void;
  move?(event: PointerEvent): void;
  /** `isLifted` is false if the hold was cut short. */
  up(isLifted: boolean): void;
}

/**
 * Returns a `pointerdown` handler that follows one pointer. However the hold ends, `up` is called: the pointer
 * lifts anywhere, the page loses the focus, or the control goes because another device was used.
 */
export function useHold({ down, move, up }: Hold): (event: PointerEvent) => void {
  const release = useRef<(isLifted: boolean) => void>(null);
  useLayoutEffect(() => () => release.current?.(false), []);
  return (first) => {
    if (release.current) return;
    const listening = new AbortController();
    const { signal } = listening;
    const end = (isLifted: boolean): void => {
      listening.abort();
      release.current = null;
      up(isLifted);
    };
    const isSame = ({ pointerId }: PointerEvent): boolean => pointerId === first.pointerId;
    release.current = end;
    addEventListener("pointermove", (event) => isSame(event) && move?.(event), { signal });
    addEventListener("pointerup", (event) => isSame(event) && end(true), { signal });
    addEventListener("pointercancel", (event) => isSame(event) && end(false), { signal });
    addEventListener("blur", () => end(false), { signal });
    down(first);
  };
}
