import { toPlain, valueAt } from "@corbel/cty";
import { isDiagnosticError } from "@corbel/diagnostics";
import { InvalidInputsError, type Listed, type ListRequest } from "@corbel/provider/host";
import type { ListedObject, Resource } from "@corbel/tf-client";
import type { BridgedResource, Member } from "../members.ts";
import { checkInputs } from "./check.ts";
import { identityId } from "./id.ts";
import type { Operation } from "./operation.ts";

/** The objects of one type that the provider finds. The operation's mapping is the query's. */
export async function* listObjects(
  operation: Operation,
  member: BridgedResource,
  { schema }: Member,
  { query, limit }: ListRequest,
): AsyncGenerator<Listed> {
  const { bridge, context, onWarning } = operation;
  const { terraformName, schema: resourceSchema } = member;
  const [search, resource] = await Promise.all([
    bridge.terraform.listResource(terraformName, { schema, resourceSchema, onWarning }),
    bridge.terraform.resource(terraformName, { schema: resourceSchema }),
  ]);
  const { inputs, failures } = await checkInputs(operation, query, {}, search.validate);
  if (failures?.length) throw new InvalidInputsError(failures);
  try {
    const options = { limit, signal: context.signal };
    for await (const found of search.list(operation.toConfig(inputs), options)) {
      const key = `${terraformName} ${found.identity.json}`;
      const id =
        bridge.listedIds.get(key) ??
        (await operation.interruptibly(() => importableId(member, resource, found)));
      // An import that was stopped proves nothing.
      context.signal.throwIfAborted();
      bridge.listedIds.set(key, id);
      yield { id, name: found.displayName || undefined };
    }
  } catch (error) {
    throw operation.renamed(error);
  }
}

/**
 * Terraform promises only that a listed identity imports. The ID that people know may be in another
 * form than an import takes, or may name a namesake in another region, so it is tried first.
 */
async function importableId(
  member: BridgedResource,
  resource: Resource,
  found: ListedObject,
): Promise<string> {
  const id = familiarId(member, found);
  const imported = id ? await resource.import(id).catch(unlessCrashed) : undefined;
  return imported?.identity?.json === found.identity.json ? id : identityId(found.identity);
}

/** The object's `id`, else its identity's, else the identity's values, as upstream's bridge has it. */
function familiarId({ mapping }: BridgedResource, { value, identity }: ListedObject): string {
  // An ID is never encrypted.
  if (mapping.byKey.get("id")?.secret) return "";
  const own = valueAt(value, ["id"]);
  if (own.kind === "string" || own.kind === "number") return String(toPlain(own));
  const parts: Record<string, unknown> = JSON.parse(identity.json);
  const names = Object.keys(parts).sort();
  return String(parts.id ?? names.flatMap((name) => parts[name] ?? []).join());
}

function unlessCrashed(error: unknown): undefined {
  if (!isDiagnosticError(error) || error.diagnostics[0]?.code === "tf-client/crashed") throw error;
  return undefined;
}
