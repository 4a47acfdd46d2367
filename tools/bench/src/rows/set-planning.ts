// Our side of a Diff. The provider's is left out: the framework's own set checks are quadratic.
import assert from "node:assert/strict";
import {
  type Block,
  blockType,
  type CtyValue,
  convertConfig,
  cty,
  decodeMsgpack,
  encodeMsgpack,
  mapMembers,
  valuesEqual,
} from "@corbel/cty";
import { mapBlock, toTerraform } from "@corbel/tf-values";
import { changesOf } from "../../../../packages/tf-bridge/src/runtime/changes.ts";
import { proposeState } from "../../../../packages/tf-client/src/propose.ts";
import { timeCalls } from "../measure.ts";
import type { Row, Side } from "../row.ts";

const rule: Block = {
  attributes: new Map([
    ["port", { type: { kind: "number" }, optional: true, computed: true }],
    ["label", { type: { kind: "string" }, computed: true }],
  ]),
  blocks: new Map(),
};

const block: Block = {
  attributes: new Map(),
  blocks: new Map([["rule", { nesting: "set", block: rule }]]),
};

function labelled(value: CtyValue): CtyValue {
  return mapMembers(value, (member, key) =>
    key === "label" ? cty.string("made") : labelled(member),
  );
}

/** Reverses a set and adds one member. */
function planSet(size: number): Side {
  const mapping = mapBlock(block);
  const type = blockType(block);
  const rules = Array.from({ length: size }, (_, port) => ({ port }));
  const request = {
    oldInputs: { rules },
    inputs: { rules: [{ port: -1 }, ...rules.toReversed()] },
  };
  const stored = encodeMsgpack(labelled(toTerraform(mapping, request.oldInputs)), type);
  const plan = (): void => {
    const prior = { value: decodeMsgpack(stored, type) };
    const config = convertConfig(toTerraform(mapping, request.inputs), block).value;
    const inPlace = decodeMsgpack(
      encodeMsgpack(proposeState(block, prior.value, config), type),
      type,
    );
    const action = valuesEqual(prior.value, inPlace) ? "none" : "update";
    const changes = changesOf(
      mapping,
      { action, config, prior, inPlace, replacePaths: [] },
      request,
    );
    assert.deepEqual(changes, [{ path: ["rules", 0], kind: "add", againstInputs: true }]);
  };
  return () => timeCalls(plan, 1000);
}

export const rows: Row[] = [
  {
    id: "scale-set-planning",
    work: "Plan and diff a set of 10,000 blocks",
    peer: "1,000",
    goal: { time: 12 },
    prepare: () => ({ ours: planSet(10_000), peer: planSet(1_000) }),
  },
];
