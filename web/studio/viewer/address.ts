// The address holds a scenario's tick, so that it outlasts a reload of the page, which a change to game.ts needs.

import { useEffect } from "preact/hooks";
import { currentPlace, linkTo } from "../place.ts";
import type { PlaybackControls } from "./playback.ts";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 300;

export function tickInAddress(): number | undefined {
  const tick = Number(currentPlace().tick);
  return tick >= 0 ? tick : undefined;
}

/** Keeps the address and the playback at the same tick, whichever of them moves. */
export function useTickInAddress(scenario: string | undefined, { position, seek }: PlaybackControls): void {
  useEffect(() => {
    if (!scenario) return undefined;
    const isNamed = (): boolean => {
      const place = currentPlace();
      return place.page === "viewer" && !place.session && (place.scenario ?? scenario) === scenario;
    };
    const write = (): void => {
      const tick = position > 0 ? String(position) : undefined;
      if (isNamed()) history.replaceState(null, "", linkTo({ page: "viewer", scenario, tick }));
    };
    const read = (): void => {
      const tick = tickInAddress();
      if (isNamed() && tick !== undefined) seek(tick);
    };
    const timer = setTimeout(write, SETTLE_MS);
    addEventListener("hashchange", read);
    return () => {
      clearTimeout(timer);
      removeEventListener("hashchange", read);
    };
  }, [scenario, position]);
}
