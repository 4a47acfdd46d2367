import { defineConfig, mergeConfig } from "vitest/config";
import { shared } from "../config/vitest.shared.ts";

const WITH_CORPUS = "tools/e2e/test/**/*.corpus.test.ts";

// The corpus is not in the repository, so the tests that read it run on their own: `--mode corpus`.
export default defineConfig(({ mode }) =>
  mergeConfig(shared, {
    test: {
      include: mode === "corpus" ? [WITH_CORPUS] : ["tools/e2e/test/**/*.test.ts"],
      exclude: mode === "corpus" ? [] : [WITH_CORPUS],
      testTimeout: 900_000,
      hookTimeout: 900_000,
      maxWorkers: "100%",
    },
  }),
);
