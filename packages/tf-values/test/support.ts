import {
  type Attribute,
  type Block,
  type NestedBlock,
  nestedType,
  toPlain,
  typeFromJson,
} from "@corbel/cty";
import { isDiagnosticError } from "@corbel/diagnostics";
import { type ObjectMapping, type ToTerraformOptions, toTerraform } from "../src/index.ts";

export const attribute = (
  type: unknown,
  flags: Partial<Attribute> = { optional: true },
): Attribute => ({
  type: typeFromJson(type),
  ...flags,
});

export const text = attribute("string");

export function block(members: Record<string, Attribute | NestedBlock>): Block {
  const entries = Object.entries(members);
  return {
    attributes: new Map(entries.filter(([, member]) => "type" in member) as any),
    blocks: new Map(entries.filter(([, member]) => "nesting" in member) as any),
  };
}

export const child = (
  nesting: NestedBlock["nesting"],
  members: Parameters<typeof block>[0],
  limits: Partial<NestedBlock> = {},
): NestedBlock => ({ nesting, block: block(members), ...limits });

export const nestedAttribute = (nested: NestedBlock): Attribute => ({
  type: nestedType(nested),
  nested,
  optional: true,
});

/** What Terraform gets, as plain data. */
export const sent = (mapping: ObjectMapping, inputs: any, options?: ToTerraformOptions): any =>
  toPlain(toTerraform(mapping, inputs, options));

/** The lines of the error that `work` must throw. */
export function mistakes(work: () => unknown): string[] {
  try {
    work();
  } catch (error) {
    if (isDiagnosticError(error)) return error.message.split("\n");
    throw error;
  }
  throw new Error("Nothing was thrown.");
}
