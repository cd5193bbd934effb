import { useEffect, useState } from "preact/hooks";
import { request } from "../../src/client/http.ts";
import type { Content } from "../../src/client/index.ts";
import { HOST_URL } from "../memory/link.ts";
import { featuresOf } from "../play/features.ts";

/** What the pages before a join know of the host's game. It has `error` if the host did not say. */
export interface HostedGame {
  hasTide: boolean;
  error?: unknown;
}

/** It is `undefined` until the host has answered, so that no page shows one game and then turns into another. */
export function useHostedGame(): HostedGame | undefined {
  const [hosted, setHosted] = useState<HostedGame>();
  useEffect(() => {
    request<Content>(HOST_URL, "v1/content").then(
      (content) => setHosted({ hasTide: featuresOf(content).tide }),
      (error) => setHosted({ hasTide: false, error }),
    );
  }, []);
  return hosted;
}
