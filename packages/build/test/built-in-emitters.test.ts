import { bindPackage } from "@corbel/schema";
import { assertEmitterLaws } from "@corbel/testkit";
import { test } from "vitest";
import { loadEmitters } from "../src/sdks/load.ts";

test.each(await loadEmitters())("$language keeps the laws of emitters", (emitter) =>
  assertEmitterLaws(emitter, bindPackage),
);
