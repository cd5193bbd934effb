export const PROTOCOL = 1;

export const SUBPROTOCOLS = { binary: "tidehost.v1", json: "tidehost.v1.json" } as const;
export type WireFormat = keyof typeof SUBPROTOCOLS;

/** Each error code, and its HTTP status. */
export const ERROR_STATUS = {
  invalidRequest: 400,
  unauthorized: 401,
  inviteInvalid: 403,
  locked: 403,
  removed: 403,
  sessionNotFound: 404,
  notFound: 404,
  sessionFull: 409,
  sessionExists: 409,
  protocolMismatch: 409,
  contentMismatch: 409,
  tooLarge: 413,
  rateLimited: 429,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

/** A request that the host turns down. The caller is shown its code and its message. */
export class HostError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Why the host closed a socket. */
export const CLOSES = {
  replaced: { code: 4000, message: "You joined from somewhere else." },
  removed: { code: 4001, message: "The session's owner removed you." },
  sessionFull: { code: 4002, message: "The session is full." },
  badMessages: { code: 4003, message: "Too many messages were malformed or too large." },
  tooFast: { code: 4004, message: "Messages came too fast." },
  silent: { code: 4005, message: "Nothing came from you for too long." },
  deleted: { code: 4006, message: "The session was deleted." },
  idle: { code: 4007, message: "You were idle for too long." },
  restarting: { code: 1012, message: "The host is restarting." },
} as const;
export type CloseReason = keyof typeof CLOSES;

export const NORMAL_CLOSE = 1000;
