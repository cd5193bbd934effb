import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const cores = availableParallelism();

const shared = {
  // A worker keeps its modules from one file to the next, so a test undoes whatever it changes in them.
  isolate: false,
  // Node loads the source itself. Vitest's own loader makes each use of an import a call, which slows the sim.
  server: { deps: { external: [/\/src\/.*\.ts$/] } },
  execArgv: ["--import=tsx", "--max-semi-space-size=64"],
  // Generous, because these limits only catch hangs. No test asserts speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

/** Only a registry needs a machine's extra certificates, and Node takes longer to read them than to start. */
const loopback = { ...shared, env: { NODE_EXTRA_CA_CERTS: "" } };

/** Needs neither workerd nor a browser, and never waits. */
const quick = { ...loopback, name: "quick", include: ["test/**/*.test.ts"], maxWorkers: cores };

/** Plays in real time, and so spends much of it waiting. */
const e2e = {
  ...loopback,
  name: "e2e",
  include: ["test/**/*.e2e.ts"],
  maxWorkers: Math.min(2 * cores, 8),
  sequence: { groupOrder: 1 },
  // esbuild and tsc are written in Go, and otherwise spend much of each short run on collecting garbage.
  env: { ...loopback.env, GOGC: "400" },
};

/** As `e2e`, but each takes most of a minute or more, which it cannot help. */
const slow = { ...e2e, name: "slow", include: ["test/**/*.slow.ts"], maxWorkers: cores };

/** `npm test` stays on loopback. What installs from a registry runs only when it is asked for. */
const registry = { ...shared, testTimeout: 900_000, maxWorkers: cores + 1 };
const install = { ...registry, name: "install", include: ["test/package/*.registry.ts"] };
const releases = {
  ...registry,
  name: "releases",
  include: ["test/releases/*.registry.ts"],
  globalSetup: "test/releases/build.ts",
};

/** Files that take longest. One of these that started last would keep the others' cores idle. */
const LONGEST = /first-game|horde|studio\/pages|web\/|workerd\/|server\/loop|init\.|simulation|traces/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    projects: ({ registry: [install, releases], slow: [slow] }[mode] ?? [quick, e2e]).map((test) => ({
      test,
    })),
    sequence: { sequencer: LongestFirst },
  },
}));
