import { type Attribute, type Block, type Nesting, typeFromJson } from "@corbel/cty";
import { bridgeResource } from "../../src/members.ts";
import type { ResourceOverride } from "../../src/overrides/types.ts";

export const attribute = (
  type: unknown,
  flags: Partial<Attribute> = { optional: true },
): Attribute => ({
  type: typeFromJson(type),
  ...flags,
});

export const blockOf = (
  attributes: Record<string, Attribute>,
  blocks: Record<string, [Nesting, Block, number?]> = {},
): Block => ({
  attributes: new Map(Object.entries(attributes)),
  blocks: new Map(
    Object.entries(blocks).map(([name, [nesting, block, maxItems]]) => [
      name,
      { nesting, block, maxItems },
    ]),
  ),
});

export const computed = attribute("string", { computed: true });
const rule = blockOf({
  from_port: attribute("number"),
  note: attribute("string"),
  weight: attribute("number"),
  rule_id: computed,
});

const block = blockOf(
  {
    id: computed,
    display_name: attribute("string"),
    size_bytes: attribute("number"),
    api_key: attribute("string", { optional: true, sensitive: true }),
    tags: attribute(["map", "string"]),
    zone: attribute(["set", "string"]),
    manifest: attribute("dynamic"),
    etag: computed,
  },
  { rule: ["set", rule], step: ["list", rule], limit: ["list", rule, 1] },
);

export const server = (override: ResourceOverride = {}) =>
  bridgeResource(
    "acme_server",
    { version: 2, block },
    { name: "acme", prefix: "acme" },
    { resources: { acme_server: override } },
  );
