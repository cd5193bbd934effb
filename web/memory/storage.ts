/** A world that this browser has played in. */
export interface World {
  sessionId: string;
  playedAtMs: number;
  /** Who played there, the first to do so first. */
  keys: string[];
  invite?: string;
  ownerToken?: string;
}

/** All that the browser keeps. */
interface Memory {
  /** One for each tab that has played at the same time as the others. */
  keys: string[];
  botKeys: string[];
  /** By player key. */
  names: Record<string, string>;
  worlds: World[];
  muted: boolean;
  /** The player that this tab was before a reload. */
  tabKey: string;
}

const BLANK: Memory = { keys: [], botKeys: [], names: {}, worlds: [], muted: false, tabKey: "" };

/** Where storage is forbidden or full, things are at least remembered until the page closes. */
const unsaved: Partial<Memory> = {};

export function recall<Name extends keyof Memory>(name: Name): Memory[Name] {
  try {
    return unsaved[name] ?? JSON.parse(storeFor(name).getItem(`tidehost.${name}`) ?? "null") ?? BLANK[name];
  } catch {
    return BLANK[name];
  }
}

export function remember<Name extends keyof Memory>(name: Name, value: Memory[Name]): void {
  try {
    storeFor(name).setItem(`tidehost.${name}`, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
}

function storeFor(name: keyof Memory): Storage {
  return name === "tabKey" ? sessionStorage : localStorage;
}
