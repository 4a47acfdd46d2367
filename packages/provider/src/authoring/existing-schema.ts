import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { Fields } from "@corbel/input-types";
import { createSchemaReader, type SchemaReader } from "@corbel/input-types/schema";
import type { FunctionSpec, PackageSpec, PropertySpec, ResourceSpec } from "@corbel/schema";
import { readSpec } from "@corbel/schema/reading";
import { getOwn } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import type { ComponentContext, ComponentHandlers, MethodHandlers } from "./api/component.ts";
import type { ClientHandlers, ConfiguredContext } from "./api/context.ts";
import type { FunctionHandlers } from "./api/function.ts";
import type { ResourceHandlers } from "./api/resource.ts";
import { createDefinition, type ProviderDefinition } from "./definition.ts";
import type { Callable, MemberModel, Plugin, ProviderModel, Registration } from "./model.ts";

type ByToken<Handlers> = { readonly [token: string]: Handlers };

/** The code for the members of an existing schema, by token, as `implementSchema` takes it. */
export interface SchemaHandlers<Client> extends ClientHandlers<Fields, Client> {
  /** In place of the schema's own. */
  readonly version?: string;
  readonly resources?: ByToken<ResourceHandlers<Fields, Fields, ConfiguredContext<Fields, Client>>>;
  readonly components?: ByToken<
    ComponentHandlers<Fields, Fields, ComponentContext<Fields, Client>>
  >;
  readonly functions?: ByToken<
    FunctionHandlers<Fields, unknown, ConfiguredContext<Fields, Client>>
  >;
  readonly methods?: ByToken<MethodHandlers<Fields, unknown, ComponentContext<Fields, Client>>>;
}

const TABLES = {
  resource: "resources",
  component: "components",
  function: "functions",
  method: "methods",
} as const;

/**
 * A provider for a schema that you already have. Values are checked against it, and get its defaults
 * and secrets, but have no static types.
 */
export function implementSchema<Client = undefined>(
  document: { readonly name: string },
  handlers: SchemaHandlers<Client>,
): ProviderDefinition {
  const version = handlers.version ?? (document as PackageSpec).version;
  if (version === undefined) throw new DiagnosticError(catalogue("missing-version", []));
  // The document's own version may be a placeholder.
  const schema = readSpec({ ...document, version: undefined });
  const plugin = { name: schema.name, version, pluginDownloadURL: schema.pluginDownloadURL };
  const reader = createSchemaReader(schema);

  const declared = declarations(schema, plugin, reader);
  const diagnostics: Diagnostic[] = [];
  const members = declared.map((member) => {
    const { token } = member;
    const table = TABLES[member.kind];
    const found = getOwn<object>(handlers[table] ?? {}, token);
    const path = [/^(?:resource|component)$/.test(member.kind) ? "resources" : "functions", token];
    if (!found) diagnostics.push(catalogue("missing-handler", path, { token, table }));
    return { ...member, handlers: found } as MemberModel;
  });
  for (const [kind, table] of Object.entries(TABLES)) {
    const known = declared.filter((member) => member.kind === kind).map(({ token }) => token);
    for (const token of Object.keys(handlers[table] ?? {})) {
      if (!known.includes(token))
        diagnostics.push(catalogue("unknown-token", [], { token, table, known }));
    }
  }
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);

  const config = reader.fields(
    { ...schema.config?.variables, ...schema.provider?.inputProperties },
    [...(schema.config?.defaults ?? []), ...(schema.provider?.requiredInputs ?? [])],
  );
  const model = { ...plugin, config, handlers, registry: reader.registry, members };
  return createDefinition(model as ProviderModel, () => ({ ...document, version }));
}

interface Declaration extends Callable {
  readonly kind: MemberModel["kind"];
  readonly listInputs?: Fields;
}

/** Every member that needs handlers. An overlay lives in the SDKs, and needs none. */
function declarations(schema: PackageSpec, plugin: Plugin, reader: SchemaReader): Declaration[] {
  const owners = new Map<string, Registration>();

  function resource(token: string, spec: ResourceSpec): Declaration {
    const state = reader.fields(spec.properties, spec.required);
    const aliases = (spec.aliases ?? []).flatMap((alias) =>
      typeof alias === "string" ? alias : (alias.type ?? []),
    );
    const kind = spec.isComponent ? "component" : "resource";
    const registration = { kind, plugin, token, aliases, state } as const;
    for (const method of Object.values(spec.methods ?? {})) owners.set(method, registration);
    // A schema says `replaceOnChanges` on the output.
    const inputs = Object.entries(spec.inputProperties ?? {}).map(([name, input]) => {
      const replaces = getOwn(spec.properties ?? {}, name)?.replaceOnChanges;
      return [name, replaces ? { ...input, replaceOnChanges: true } : input];
    });
    const fields = reader.fields(Object.fromEntries(inputs), spec.requiredInputs);
    const listInputs = reader.fields(spec.listInputs?.properties, spec.listInputs?.required);
    return { ...registration, inputs: fields, outputs: state, listInputs };
  }

  function callable(token: string, spec: FunctionSpec): Declaration {
    const { __self__, ...inputs } = reader.fields(spec.inputs?.properties, spec.inputs?.required);
    const owner = owners.get(token);
    const base = { token, inputs, owner, ...result(spec.outputs ?? {}) };
    return { ...base, kind: owner ? "method" : "function" };
  }

  function result(
    outputs: NonNullable<FunctionSpec["outputs"]>,
  ): Pick<Callable, "outputs" | "single"> {
    if ("properties" in outputs)
      return { outputs: reader.fields(outputs.properties, outputs.required) };
    if (Object.keys(outputs).length === 0) return { outputs: {} };
    const fields = reader.fields({ res: outputs as PropertySpec }, ["res"]);
    const shape = fields.res?.shape;
    const kind =
      shape?.kind === "ref" ? reader.registry.lookup(shape.name)?.shape.kind : shape?.kind;
    return { outputs: fields, single: kind === "object" || kind === "map" ? "bare" : "wrapped" };
  }

  const served = <Spec extends { isOverlay?: boolean }>(table: Record<string, Spec> = {}) =>
    Object.entries(table).filter(([, spec]) => !spec.isOverlay);
  // The provider resource itself is not served, but its methods are.
  resource(`pulumi:providers:${schema.name}`, schema.provider ?? {});
  const resources = served(schema.resources).map(([token, spec]) => resource(token, spec));
  return [...resources, ...served(schema.functions).map(([token, spec]) => callable(token, spec))];
}
