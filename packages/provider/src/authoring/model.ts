import type { Fields, Registry } from "@corbel/input-types";
import { getOwn } from "@corbel/values";
import type { ComponentHandlers, MethodHandlers } from "./api/component.ts";
import type { ClientHandlers, Documentation } from "./api/context.ts";
import type { FunctionHandlers } from "./api/function.ts";
import type { ResourceHandlers } from "./api/resource.ts";

/** What the SDK of a package would tell the engine about it. */
export interface Plugin {
  readonly name: string;
  readonly version: string;
  readonly pluginDownloadURL?: string;
}

interface MemberBase {
  readonly token: string;
  readonly inputs: Fields;
  readonly outputs: Fields;
  readonly documentation?: Documentation;
}

/** Enough to register a resource or component from a program. */
export interface Registration {
  readonly kind: "resource" | "component";
  readonly plugin: Plugin;
  readonly token: string;
  readonly aliases: readonly string[];
  /** Everything that the resource shows to a program. */
  readonly state: Fields;
}

export interface ResourceModel extends MemberBase, Registration {
  readonly kind: "resource";
  readonly handlers: ResourceHandlers;
  /** The fields of the query that `list` gets. */
  readonly listInputs?: Fields;
}

export interface ComponentModel extends MemberBase, Registration {
  readonly kind: "component";
  readonly handlers: ComponentHandlers;
}

export interface Callable extends MemberBase {
  /**
   * For a result that is not declared as fields. `outputs` then has the one field `res`, which is
   * sent as it is (`wrapped`), or in place of the whole reply (`bare`).
   */
  readonly single?: "wrapped" | "bare";
}

export interface FunctionModel extends Callable {
  readonly kind: "function";
  readonly handlers: FunctionHandlers;
}

export interface MethodModel extends Callable {
  readonly kind: "method";
  readonly owner: Registration;
  readonly handlers: MethodHandlers;
}

export type MemberModel = ResourceModel | ComponentModel | FunctionModel | MethodModel;

/** A provider as it is served, whether its types were defined in code or read from a schema. */
export interface ProviderModel extends Plugin {
  readonly config: Fields;
  readonly handlers: ClientHandlers<Fields, unknown>;
  readonly registry: Registry;
  readonly members: readonly MemberModel[];
  /** Further members, by token. Each is defined when it is first asked for. */
  readonly deferred?: ReadonlyMap<string, () => MemberModel>;
  /** The tokens of the members that the package has defined, served or not. */
  readonly defined?: ReadonlySet<string>;
}

/** The members, with the deferred ones defined. */
export function allMembers({ members, deferred = new Map() }: ProviderModel): MemberModel[] {
  return [...members, ...[...deferred.values()].map((define) => define())];
}

export function autoNameOf({
  autoName,
}: ResourceHandlers): { readonly input: string; readonly maxLength?: number } | undefined {
  return typeof autoName === "string" ? { input: autoName } : autoName;
}

/** An input and an output of one name hold the same value, so both are secret if either is. */
export function sharingSecrets(resource: ResourceModel): ResourceModel {
  const { inputs, state } = resource;
  const secretAs = (others: Fields, fields: Fields): Fields =>
    Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [
        name,
        getOwn(others, name)?.traits.secret
          ? { shape: field.shape, traits: { ...field.traits, secret: true } }
          : field,
      ]),
    );
  return { ...resource, inputs: secretAs(state, inputs), state: secretAs(inputs, state) };
}
