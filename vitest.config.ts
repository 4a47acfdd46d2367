import { mergeConfig } from "vitest/config";
import { shared } from "./tools/config/vitest.shared.ts";

export default mergeConfig(shared, {
  test: {
    include: ["{packages,examples,tools}/*/test/**/*.test.ts"],
    exclude: ["tools/e2e/**", "**/node_modules/**"],
    testTimeout: 120_000,
    maxWorkers: "100%",
    typecheck: {
      include: ["packages/*/test/**/*.test-d.ts"],
      tsconfig: "tools/config/tsconfig.type-tests.json",
    },
  },
});
