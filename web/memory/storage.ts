import { HOST_URL } from "./link.ts";

/** A world that this browser has played in. */
export interface World {
  sessionId: string;
  playedAtMs: number;
  /** Who this browser has been there, first choice first. */
  keys: string[];
  /**
   * When the world was made. An import has another id but the same time, so this finds the keys that played in
   * it.
   */
  createdAtMs?: number;
  invite?: string;
  ownerToken?: string;
  /** The host has said that it no longer exists. A backup may yet bring it back. */
  gone?: boolean;
  /**
   * The player has taken it off the list. Its keys are kept, since they own bags in it and in any import of it.
   */
  forgotten?: boolean;
}

/** All that the browser keeps. */
interface Memory {
  /** This browser's player keys: as many as it has ever had tabs playing at once. */
  keys: string[];
  botKeys: string[];
  /** By player key. */
  names: Record<string, string>;
  /** The last played first. */
  worlds: World[];
  muted: boolean;
  /** Who this tab is. It alone is kept by the tab, and not shared with the others. */
  tab: { sessionId?: string; key?: string; isOpen?: boolean };
  /** In place of `tab`, in a tab that last played under Tidehost 0.1.0. */
  tabKey: string;
}

const BLANK: Memory = { keys: [], botKeys: [], names: {}, worlds: [], muted: false, tab: {}, tabKey: "" };

/** Two hosts may share an origin, each under a path of its own. */
const PREFIX = `tidehost${new URL(HOST_URL).pathname.slice(0, -1)}`;

/** Where storage is forbidden or full, things are at least remembered until the page closes. */
const unsaved: Partial<Memory> = {};

export function recall<Name extends keyof Memory>(name: Name): Memory[Name] {
  try {
    return unsaved[name] ?? JSON.parse(storeFor(name).getItem(`${PREFIX}.${name}`) ?? "null") ?? BLANK[name];
  } catch {
    return BLANK[name];
  }
}

export function remember<Name extends keyof Memory>(name: Name, value: Memory[Name]): void {
  try {
    storeFor(name).setItem(`${PREFIX}.${name}`, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
}

/** Whether something will be lost when the page closes. */
export function isForgetful(): boolean {
  return Object.keys(unsaved).length > 0;
}

function storeFor(name: keyof Memory): Storage {
  return name === "tab" || name === "tabKey" ? sessionStorage : localStorage;
}
