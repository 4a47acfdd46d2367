import type { Fields, ResourceOptions } from "@corbel/provider";
import type { Field, Resource } from "../model.ts";
import { Creation } from "./create.ts";
import { remove } from "./delete.ts";
import { DEPRECATED, type Descriptors, type Types } from "./descriptors.ts";
import { isLasting } from "./identity.ts";
import { isSet, pick } from "./json.ts";
import { Objects } from "./objects.ts";
import { diff, parentsOf } from "./parents.ts";
import { type Call, problemWithSegment } from "./requests.ts";
import { update } from "./update.ts";

type Options = ResourceOptions<Fields, Fields, Call, never>;

/** A resource of the data, as the authoring API defines one. */
export function resourceOptions(
  resource: Resource,
  types: Types,
  descriptors: Descriptors,
): Options {
  const { identity, create, list } = resource;
  const isDeferred = create.poll !== undefined || create.statuses?.includes(202);
  const isPart = ({ property }: Field): boolean => identity.includes(property);
  const inputs = descriptors.fields(resource.inputs, (field) => ({
    computed: !field.required && (field.generated ?? !field.writeOnly),
    // An update may make a new one, which must take the stored one's place. No read reports it.
    ...(field.generated && !field.replaceOnChanges && { writeOnly: false }),
    // The id gives its parts back, so an import has them.
    ...(isPart(field) && { writeOnly: false, validators: [problemWithSegment] }),
  }));
  // An output stays as stored unless a reply shows it.
  const outputs = descriptors.fields(resource.outputs, () => ({ writeOnly: false }));
  const objects = new Objects(resource, types, outputs);
  const listParents = resource.inputs.filter(({ property }) =>
    Object.values(list?.parameters ?? {}).includes(property),
  );

  return {
    description: resource.description,
    deprecationMessage: resource.deprecated ? DEPRECATED : undefined,
    inputs,
    outputs,
    respells: true,
    idInputs: resource.inputs.filter(isPart).map(({ property }) => property),
    stable: stableProperties(resource),
    // The new object would have the old one's path.
    deleteBeforeReplace: ({ changes, oldInputs }) =>
      resource.deleteBeforeReplace ??
      identity.every(
        (name) => isSet(oldInputs[name]) && changes.every(({ path }) => path[0] !== name),
      ),

    create: (call) => new Creation(objects, call).run(),
    async read(call) {
      const place = objects.identity.ofStored({
        id: call.id,
        state: call.given ? undefined : call.state,
      });
      const found = await objects.find(call, place, call.state ?? call.given);
      if (!found) return undefined;
      const id = objects.identity.format(found.place);
      return { id, inputs: objects.inputsOf(found), outputs: objects.outputsOf(found) };
    },
    // With no update, only a replacement can make good a create whose task did not end well.
    ...((resource.update || !isDeferred) && {
      update: async (call) => ({ outputs: await update(objects, call) }),
      ...(parentsOf(objects).length > 0 && { diff: (call) => diff(objects, call) }),
    }),
    ...(resource.delete && { delete: (call) => remove(objects, call) }),
    ...(list && {
      listInputs: descriptors.fields(listParents, () => ({ replaceOnChanges: undefined })),
      async *list(call) {
        const parents = objects.identity.inProperties(call.query);
        for await (const { place, object } of objects.list(call, list, parents, call.query)) {
          const name = pick(object, ["name"]);
          const id = objects.identity.isWhole(place) ? objects.identity.format(place) : "";
          yield { id, name: typeof name === "string" ? name : undefined };
        }
      },
    }),
  };
}

/** What no update changes. Were an id unknown in the preview of one, every child would show as replaced. */
function stableProperties({ inputs, outputs, identity }: Resource): string[] {
  const isFixed = (field: Field): boolean =>
    isLasting(field) || (identity.includes(field.property) && !/slug|name|path/i.test(field.key));
  return [
    ...inputs.filter(
      ({ property, replaceOnChanges }) => replaceOnChanges || identity.includes(property),
    ),
    ...outputs.filter(isFixed),
  ].map(({ property }) => property);
}
