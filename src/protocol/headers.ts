// Tidehost's own HTTP headers.

/**
 * On an answer that has an `inviteUrl`: the address that the host took for its own when it made the link, or
 * `none` if the link leads to a `gameUrl` elsewhere. A caller who knows the address better can put that in its place.
 */
export const INVITE_BASE_HEADER = "tidehost-invite-base";

/** `tidehost dev --host` puts it on each request from the network, which then never counts as the operator's. */
export const FROM_NETWORK_HEADER = "tidehost-from-network";

/** From the worker to a session's object: who is on a socket, as their ticket has it. */
export const PASS_HEADER = "tidehost-pass";
