import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** Tests import sibling packages from source, so they never see a stale build. */
export const shared = defineConfig({
  ssr: { resolve: { conditions: ["@corbel/source", "node", "import", "default"] } },
  test: { setupFiles: [join(import.meta.dirname, "vitest.setup.ts")] },
});
