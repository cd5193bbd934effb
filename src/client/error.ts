/**
 * Why the host turned something down, or why a game ended. `code` is one of the host's error codes, the
 * name of a close code, `unreachable`, or `aborted`.
 */
export class TidehostError extends Error {
  override readonly name = "TidehostError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
