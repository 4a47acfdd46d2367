// An example as Pulumi sees it. Every value has been checked against the schema's types.
import type { ObjectType, PackageFunction, Property, Resource, Type } from "@corbel/schema";
import type { Owner } from "../sdks.ts";

export interface Program {
  /** Each comes after those that it refers to. */
  readonly declarations: readonly Declaration[];
  readonly outputs: readonly Output[];
}

/** A resource, a provider, or a call of a data source or ephemeral resource. */
export interface Declaration {
  readonly member: Resource | PackageFunction;
  /** Its name in Terraform, which becomes a resource's name. */
  readonly name: string;
  readonly inputs: readonly Input[];
  readonly provider: Declaration | undefined;
  readonly dependsOn: readonly Declaration[];
  readonly comments: readonly string[];
  isUsed: boolean;
}

interface Output {
  readonly name: string;
  readonly value: Value;
  readonly comments: readonly string[];
}

export interface Input {
  readonly property: Property;
  readonly value: Value;
  readonly comments: readonly string[];
}

export type ScalarKind = "string" | "number" | "integer" | "boolean";

export type Value =
  | {
      readonly kind: "scalar";
      readonly type: ScalarKind;
      readonly value: string | number | boolean;
    }
  | { readonly kind: "template"; readonly parts: readonly (string | Reference | Setting)[] }
  | { readonly kind: "array"; readonly type: Type; readonly items: readonly Value[] }
  | {
      readonly kind: "map";
      readonly type: Type;
      readonly entries: readonly (readonly [string, Value])[];
    }
  | { readonly kind: "object"; readonly type: ObjectType; readonly inputs: readonly Input[] }
  | Setting
  | Reference;

/** A Terraform variable, read from the stack's configuration. */
export interface Setting {
  readonly kind: "setting";
  readonly name: string;
  readonly type: ScalarKind;
  readonly isSecret: boolean;
}

export interface Reference {
  readonly kind: "reference";
  readonly target: Declaration;
  /** With none, it is the resource's ID. */
  readonly steps: readonly Step[];
  readonly type: Type;
  /** Its type says that it may be absent, where a value is needed. */
  readonly needsAssertion: boolean;
}

export type Step =
  { readonly owner: Owner; readonly property: Property } | { readonly index: number | string };
