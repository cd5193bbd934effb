import type { AccessChange, Listing, LocationHint, SessionMember, Status } from "../protocol/bodies.ts";
import type { PaceChoice } from "../sim/record.ts";
import { FILE_TIMEOUT_MS, request, sessionPath, type Token } from "./http.ts";

export interface SessionOptions {
  seed?: string | number;
  maxPlayers?: number;
  pace?: PaceChoice;
  locationHint?: LocationHint;
  /** For the host's `mayCreate` hook. */
  token?: Token;
}

export interface CreatedSession {
  sessionId: string;
  /** Shown only here. It exports and deletes the world, so keep it safe. */
  ownerToken: string;
  inviteUrl: string;
}

export interface SessionAccess {
  locked: boolean;
  /** The code that newcomers need, if any. */
  invite: string | null;
  public: boolean;
  inviteUrl: string;
}

export interface OwnerControls {
  /** With no change, it only reads. `invite: true` issues a new code. */
  access(change?: AccessChange): Promise<SessionAccess>;
  /** Everyone who has ever played here, first comer first. */
  players(): Promise<SessionMember[]>;
  /** Keeps them out, whether they are here or have left. Their bag stays. */
  removePlayer(playerId: string): Promise<void>;
  /** Undoes a removal. */
  readmitPlayer(playerId: string): Promise<void>;
  /** What `importSession` takes. */
  exportWorld(): Promise<object>;
  /** What `tidehost replay` takes. */
  replay(): Promise<object>;
  deleteWorld(): Promise<void>;
}

/**
 * Starts a new world.
 *
 * @example
 * const { sessionId, inviteUrl } = await createSession("http://127.0.0.1:8787", { pace: "quick" });
 */
export function createSession(url: string, { token, ...body }: SessionOptions = {}): Promise<CreatedSession> {
  return request(url, "v1/sessions", { body, token });
}

/** Starts a session from an export. The same keys own the same bags in it. */
export function importSession(
  url: string,
  world: object,
  { token }: { token?: Token } = {},
): Promise<CreatedSession> {
  return request(url, "v1/sessions/import", { body: world, token, timeoutMs: FILE_TIMEOUT_MS });
}

/** Who is in a session, without joining it. */
export function sessionStatus(url: string, sessionId: string): Promise<Status> {
  return request(url, sessionPath(sessionId));
}

/** A page of the public sessions. Pass its `cursor` to get the next. */
export function listSessions(
  url: string,
  { cursor = "" }: { cursor?: string } = {},
): Promise<{ sessions: Listing[]; cursor?: string }> {
  return request(url, `v1/sessions?cursor=${encodeURIComponent(cursor)}`);
}

/**
 * What only a session's owner may do.
 *
 * @example
 * const { inviteUrl } = await ownerControls(url, created).access({ invite: true });
 */
export function ownerControls(
  url: string,
  { sessionId, ownerToken: token }: Omit<CreatedSession, "inviteUrl">,
): OwnerControls {
  const path = sessionPath(sessionId);
  const playerPath = (id: string): string => `${path}/players/${encodeURIComponent(id)}`;
  return {
    access: (change = {}) => request(url, path, { method: "PATCH", body: change, token }),
    players: async () =>
      (await request<{ players: SessionMember[] }>(url, `${path}/players`, { token })).players,
    removePlayer: (id) => request(url, playerPath(id), { method: "DELETE", token }),
    readmitPlayer: (id) => request(url, `${playerPath(id)}/readmit`, { method: "POST", token }),
    exportWorld: () => request(url, `${path}/export`, { token, timeoutMs: FILE_TIMEOUT_MS }),
    replay: () => request(url, `${path}/replay`, { token, timeoutMs: FILE_TIMEOUT_MS }),
    deleteWorld: () => request(url, path, { method: "DELETE", token }),
  };
}
