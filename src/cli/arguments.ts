// Parsers for the values of options. Commander turns what they throw into a usage error.

import { isIP } from "node:net";
import { InvalidArgumentError } from "commander";
import { PILOT_NAMES, type PilotName } from "../bots/pilots.ts";
import { didYouMean, show } from "../faults/wording.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function pilotName(text: string): PilotName {
  const name = PILOT_NAMES.find((each) => each === text);
  if (name) return name;
  throw new InvalidArgumentError(`There is no pilot ${show(text)}.${didYouMean(text, PILOT_NAMES)}`);
}

export function listenAddress(text: string): string {
  if (text === "localhost") return "127.0.0.1";
  if (isIP(text)) return text;
  throw new InvalidArgumentError(
    "It must be an IP address of this machine, such as 192.168.1.20, or 0.0.0.0 for all.",
  );
}

/** Without any query, so that an invite link will do, and without a last slash. */
export function hostUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, "");
  throw new InvalidArgumentError("It must start with http:// or https://, as in http://127.0.0.1:8787.");
}
