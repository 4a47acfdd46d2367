import type { Schema } from "@corbel/cty";
import type { PackageSpec } from "@corbel/schema";
import type { FunctionSignature, ProviderSchemas } from "@corbel/tf-client";
import type { ObjectMapping } from "@corbel/tf-values";
import {
  bridgeConfig,
  bridgeDataSource,
  bridgeEphemeral,
  bridgeFunction,
  bridgeResource,
  type Identity,
} from "./members.ts";
import { overridesOf } from "./overrides/rules.ts";
import type { MemberOverride, Overrides } from "./overrides/types.ts";
import { SECTIONS, type Section, type Tokens } from "./tokens.ts";

/** A member of a Terraform provider, and how Pulumi shows it. */
export interface MappedMember {
  /** The key under which overrides list such members. */
  readonly section: Section;
  readonly terraformName: string;
  readonly token: string;
  /** Its attributes and blocks, or a function's parameters. */
  readonly mapping: ObjectMapping;
  readonly override: MemberOverride;
}

/** A Pulumi schema, with the Terraform name of everything in it. */
export interface MappedPackage {
  readonly schema: PackageSpec;
  /** The first word of Terraform's names. */
  readonly prefix: string;
  readonly config: ObjectMapping;
  readonly members: readonly MappedMember[];
  /** The Terraform names that `include` or `exclude` leave out. */
  readonly leftOut: readonly string[];
}

/** Sets a finished schema beside the mappings that it was made from. */
export function mappedPackage(
  schema: PackageSpec,
  identity: Identity,
  schemas: ProviderSchemas,
  tokens: Tokens,
  overrides: Overrides,
): MappedPackage {
  function mappingOf(section: Section, name: string): ObjectMapping {
    if (section === "functions") {
      return bridgeFunction(name, schemas.functions.get(name) as FunctionSignature).parameters;
    }
    const own = schemas[section]?.get(name) as Schema;
    if (section === "ephemeralResources") return bridgeEphemeral(name, own, overrides).mapping;
    return section === "resources"
      ? bridgeResource(name, own, identity, overrides).mapping
      : bridgeDataSource(name, own, overrides).mapping;
  }

  const members = SECTIONS.flatMap((section) =>
    Array.from(tokens[section], ([terraformName, token]) => ({
      section,
      terraformName,
      token,
      mapping: mappingOf(section, terraformName),
      override: overridesOf(terraformName, overrides[section]),
    })),
  );
  return {
    schema,
    prefix: identity.prefix,
    config: bridgeConfig(schemas.config, identity, overrides).mapping,
    members,
    leftOut: SECTIONS.flatMap((section) =>
      (schemas[section]?.names ?? []).filter((name) => !tokens[section].has(name)),
    ),
  };
}
