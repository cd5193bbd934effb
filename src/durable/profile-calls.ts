// How sessions and profiles' objects reach each other. Each calls the other, so their methods are declared here.

import { PROFILE_BINDING, PROFILE_EXPORT } from "../protocol/profile-binding.ts";
import type { Holder } from "../session/account.ts";
import type { Accounts } from "../session/ports.ts";
import { type Answer, unwrap } from "./answer.ts";
import { withDeadline } from "./deadline.ts";
import type { Env } from "./env.ts";
import { misconfigured } from "./settings.ts";

/** Shorter than the SDK waits for a join. */
const ACCOUNT_PATIENCE_MS = 8000;

export interface ProfileKeeper {
  claim(id: string, holder: Holder): Promise<Answer<string>>;
  save(id: string, lease: string, json: string, isLast: boolean): Promise<Answer<void>>;
  read(id: string): Promise<Answer<{ json: string; sessionId?: string }>>;
  erase(id: string): Promise<Answer<void>>;
  restore(id: string, file: ReadableStream<Uint8Array> | null): Promise<Answer<boolean>>;
}

export interface ProfileHolder {
  peekProfile(id: string, lease: string): Promise<Answer<string | undefined>>;
  recallProfile(id: string, lease: string): Promise<Answer<string | undefined>>;
}

/** A project without profiles may have a binding of that name for something of its own. */
export function keepsProfiles(env: Env): boolean {
  return typeof env.PROFILES?.getByName === "function";
}

export function profileStub(env: Env, id: string): ProfileKeeper {
  if (keepsProfiles(env)) return env.PROFILES?.getByName(id) as unknown as ProfileKeeper;
  const { name, class_name } = PROFILE_BINDING;
  throw misconfigured(
    `Profiles need the binding ${name}. Add \`${PROFILE_EXPORT}\` to the worker, and this to wrangler.toml:\n\n` +
      `[[durable_objects.bindings]]\nname = "${name}"\nclass_name = "${class_name}"\n\n` +
      `[[migrations]]\ntag = "profiles"\nnew_sqlite_classes = ["${class_name}"]`,
  );
}

export function accountsOf(env: Env): Accounts {
  const ask = async <Value>(
    id: string,
    call: (keeper: ProfileKeeper) => Promise<Answer<Value>>,
  ): Promise<Value> => unwrap(await withDeadline(call(profileStub(env, id)), ACCOUNT_PATIENCE_MS));
  return {
    claim: (id, holder) => ask(id, (keeper) => keeper.claim(id, holder)),
    save: (id, lease, json, isLast) => ask(id, (keeper) => keeper.save(id, lease, json, isLast)),
  };
}
