// Here "memory" is the size of what the stack stores.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { unmark } from "@corbel/values";
import {
  readRecord,
  writeRecord,
} from "../../../../packages/tf-bridge/src/runtime/stored-state.ts";
import type { Row, Sample } from "../row.ts";

function timeStoring(store: () => string): Sample {
  const start = performance.now();
  const text = store();
  return { milliseconds: performance.now() - start, peakBytes: text.length };
}

export const rows: Row[] = [
  {
    id: "record-size",
    work: "Store `__corbel` for a bridged resource with a 100 KB JSON input (stored size)",
    peer: "its other outputs",
    goal: { memory: 0.3 },
    prepare() {
      const statements = Array.from({ length: 1000 }, (_, index) => ({
        effect: "Allow",
        resource: createHash("sha256").update(String(index)).digest("hex"),
      }));
      const outputs = { name: "thing", policyText: JSON.stringify({ statements }) };
      const json = JSON.stringify({ id: "1", name: outputs.name, policy_text: outputs.policyText });
      const record = (): string =>
        unmark(writeRecord({ type: "acme_thing", version: 0, json }, outputs)).value as string;
      assert.equal(readRecord({ ...outputs, __corbel: record() })?.json, json);
      return {
        ours: () => timeStoring(record),
        peer: () => timeStoring(() => JSON.stringify(outputs)),
      };
    },
  },
];
