// Providers take an operation's time limit from a `timeouts` block or, in SDKv2, from private data.
import { type Block, type CtyValue, cty, emptyBlock, mapMembers } from "@corbel/cty";
import { isSingle, nestedAt } from "./blocks.ts";

export interface Timeout {
  readonly operation: "create" | "update" | "delete";
  readonly seconds: number;
}

const SDK_TIMEOUTS = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

/** Sets the limit in an object's `timeouts`, if the resource takes one for this operation. */
export function withTimeout(
  value: CtyValue,
  block: Block,
  { operation, seconds }: Timeout,
): CtyValue {
  const nested = nestedAt(block, "timeouts");
  if (!nested || !isSingle(nested)) return value;
  if (nested.block.attributes.get(operation)?.type.kind !== "string") return value;
  const text = cty.string(`${cty.number(seconds).decimal}s`);
  return mapMembers(value, (member, name) => {
    if (name !== "timeouts") return member;
    const limits = member.kind === "object" ? member : emptyBlock(nested.block);
    return cty.object([...limits.entries, [operation, text]]);
  });
}

export function withPrivateTimeout(
  data: Uint8Array | undefined,
  timeout: Timeout,
): Uint8Array | undefined {
  const text = Buffer.from(data ?? []).toString();
  if (!text.includes(`"${SDK_TIMEOUTS}":{`)) return data;
  const parsed = JSON.parse(text);
  parsed[SDK_TIMEOUTS][timeout.operation] = Math.round(timeout.seconds * 1e9);
  return Buffer.from(JSON.stringify(parsed));
}

/** Takes the limit out again. Left in the state, it would be a change in the next plan. */
export function withTimeoutsOf(value: CtyValue, original: CtyValue): CtyValue {
  const timeouts = original.kind === "object" && original.entries.get("timeouts");
  if (!timeouts || timeouts.kind === "unknown") return value;
  return mapMembers(value, (member, name) => (name === "timeouts" ? timeouts : member));
}
