/** The host serves this page, and a proxy may have put both under a path. */
export const HOST_URL = new URL(".", location.href).href;

/** What a link to a world holds. The secrets are in its fragment, which a browser never sends. */
export interface WorldLink {
  sessionId: string;
  invite?: string;
  ownerToken?: string;
  key?: string;
  name?: string;
}

export function readLink(): WorldLink | undefined {
  const query = new URLSearchParams(location.search);
  const secrets = new URLSearchParams(location.hash.slice(1));
  const sessionId = query.get("session");
  if (!sessionId) return undefined;
  return {
    sessionId,
    invite: query.get("invite") ?? undefined,
    key: secrets.get("key") ?? undefined,
    name: secrets.get("name") ?? undefined,
    ownerToken: secrets.get("owner") ?? undefined,
  };
}

export function writeLink({ sessionId, invite, key, name, ownerToken }: WorldLink): string {
  const url = new URL(HOST_URL);
  url.search = `${new URLSearchParams({ session: sessionId, ...(invite && { invite }) })}`;
  url.hash = `${new URLSearchParams({ ...(key && { key }), ...(name && { name }), ...(ownerToken && { owner: ownerToken }) })}`;
  return url.href;
}
