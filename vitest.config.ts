import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Generous, because these limits only catch hangs. No test asserts speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
