import { type Registry, toPlain, validate } from "@corbel/input-types";
import type { Context, Listed, ListRequest } from "../../host/contract.ts";
import { InvalidInputsError, UnimplementedError } from "../../host/errors.ts";
import type { ConfiguredContext } from "../api/context.ts";
import type { ResourceModel } from "../model.ts";
import { failuresOf, withoutInternal } from "./properties.ts";
import { explained } from "./thrown.ts";

/** The objects that a resource's `list` handler finds for a query. */
export async function* list(
  { token, listInputs = {}, handlers }: ResourceModel,
  request: ListRequest,
  {
    registry,
    shared,
    context,
  }: { registry: Registry; shared: ConfiguredContext; context: Context },
): AsyncGenerator<Listed> {
  if (!handlers.list) throw new UnimplementedError(`${token} cannot be listed.`);
  const given = withoutInternal(listInputs, request.query);
  const { value, diagnostics } = validate(listInputs, given, { registry });
  context.conceal(value);
  if (diagnostics.length > 0) throw new InvalidInputsError(failuresOf(diagnostics));
  try {
    const query = toPlain(listInputs, value, { registry });
    for await (const { id, name } of await handlers.list({ ...shared, query })) {
      if (typeof id !== "string" || id === "") {
        throw new Error(
          `The provider listed a ${token} with no id. It must be a string, and not empty.`,
        );
      }
      yield name === undefined ? { id } : { id, name };
    }
  } catch (error) {
    throw await explained(error);
  }
}
