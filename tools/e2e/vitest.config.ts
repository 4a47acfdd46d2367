import { mergeConfig } from "vitest/config";
import { shared } from "../config/vitest.shared.ts";

export default mergeConfig(shared, {
  test: {
    include: ["tools/e2e/test/**/*.test.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: "100%",
  },
});
