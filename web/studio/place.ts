// The address's fragment says what is open, so that a reload, a bookmark and the back button all work.

import { useEffect, useState } from "preact/hooks";

export type Place = Partial<
  Record<"session" | "scenario" | "tick" | "tree" | "land" | "area" | "seed" | "visit", string>
> & {
  page: string;
};

export function linkTo({ page, ...rest }: Place): string {
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value !== undefined));
  return `#${page}${query.size > 0 ? `?${query}` : ""}`;
}

export function goTo(place: Place): void {
  location.hash = linkTo(place);
}

export function usePlace(): Place {
  const [, setLastChange] = useState<Event>();
  useEffect(() => addEventListener("hashchange", setLastChange), []);
  return currentPlace();
}

export function currentPlace(): Place {
  const [page = "", query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), page };
}
