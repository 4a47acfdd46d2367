import { vi } from "vitest";
// By path, so that a test file that needs no generators does not load them all.
import { configureProperties } from "../../packages/testkit/src/runs.ts";

process.env.CORBEL_OFFLINE = "1";
configureProperties();
if (process.env.CORBEL_PROPERTY_RUNS) vi.setConfig({ testTimeout: 0 });
