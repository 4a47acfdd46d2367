import { fromBinary } from "@bufbuild/protobuf";
import { decodeProperties } from "@corbel/marshal";
import { expect, test } from "vitest";
import { ErrorResourceInitFailedSchema, ErrorStatusSchema } from "../../src/gen/host_pb.ts";
import { EngineLink } from "../../src/host/engine-link.ts";
import { statusOf } from "../../src/host/status.ts";
import { PartialStateError } from "../../src/host.ts";

const text = (mebibytes) => "x".repeat(mebibytes * 2 ** 20);

test.each([
  [7, ["__corbel", "name"], "state.body"],
  [11, ["body", "name"], "state.__corbel"],
])("a record too large to send keeps %i MiB of bookkeeping if it can", (size, kept, omitted) => {
  const state = { name: "a", body: text(6), __corbel: text(size) };
  const error = new PartialStateError("failed", { id: "a", state });
  const [detail] = fromBinary(
    ErrorStatusSchema,
    statusOf(error, new EngineLink().features, 16_000_000).status.details!,
  ).details;
  const record = fromBinary(ErrorResourceInitFailedSchema, detail!.value);
  expect(Object.keys(decodeProperties(record.state!)).sort()).toEqual(kept);
  expect(record.reasons).toEqual(["failed", `Too large to record: ${omitted}.`]);
});
