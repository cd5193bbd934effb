import { useRef, useState } from "preact/hooks";

/** For a control that asks the host something. While one request is out, a press starts no other. */
export function useOneAtATime(
  complain: (error: unknown) => void,
): [isBusy: boolean, run: (work: () => Promise<unknown>) => void] {
  const [isBusy, setBusy] = useState(false);
  // The state changes only with the next render, and a second press may come before it.
  const isOut = useRef(false);
  const mark = (busy: boolean): void => {
    isOut.current = busy;
    setBusy(busy);
  };
  const run = (work: () => Promise<unknown>): void => {
    if (isOut.current) return;
    mark(true);
    work()
      .catch(complain)
      .finally(() => mark(false));
  };
  return [isBusy, run];
}
