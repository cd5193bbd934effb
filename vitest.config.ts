import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    // `npm test` stays on loopback. What installs from a registry runs only when it is asked for.
    include: [mode === "registry" ? "test/**/*.registry.ts" : "test/**/*.test.ts"],
    // Generous, because these limits only catch hangs. No test asserts speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
