import { create, toBinary } from "@bufbuild/protobuf";
import { decodeProperties } from "@corbel/marshal";
import { toPulumi } from "@corbel/marshal/pulumi";
import * as pulumi from "@pulumi/pulumi";
import {
  type ConstructCall,
  type ConstructCall_Alias,
  type ConstructCall_Hooks,
  RawStructSchema,
} from "../gen/host_pb.ts";
import { hookNamed, providerAt, resourceAt } from "./pulumi-runtime.ts";

export { deploymentOf } from "./pulumi-runtime.ts";

/** The caller's resource options, as `new ComponentResource` takes them. */
export function componentOptions(request: ConstructCall): pulumi.ComponentResourceOptions {
  const { parent, deletedWith, customTimeouts: timeouts, hooks, replacementTrigger } = request;
  const options: pulumi.ComponentResourceOptions & pulumi.CustomResourceOptions = {
    parent: parent ? resourceAt(parent) : undefined,
    dependsOn: request.dependsOn.map(resourceAt),
    providers: Object.fromEntries(
      Object.entries(request.providers).map(([name, reference]) => [name, providerAt(reference)]),
    ),
    aliases: request.aliases.map(aliasOf),
    protect: request.protect,
    retainOnDelete: request.retainOnDelete,
    deleteBeforeReplace: request.deleteBeforeReplace,
    deletedWith: deletedWith ? resourceAt(deletedWith) : undefined,
    replaceWith: request.replaceWith.map(resourceAt),
    ignoreChanges: request.ignoreChanges,
    replaceOnChanges: request.replaceOnChanges,
    additionalSecretOutputs: request.additionalSecretOutputs,
    customTimeouts:
      timeouts &&
      given({
        create: timeouts.create,
        update: timeouts.update,
        delete: timeouts.delete,
        read: timeouts.read,
      }),
    hooks: hooks && hooksOf(hooks),
    replacementTrigger: replacementTrigger && decodeValue(replacementTrigger),
  };
  return options;
}

function aliasOf({ urn, parts }: ConstructCall_Alias): pulumi.URN | pulumi.Alias {
  if (!parts) return urn;
  const { name, type, stack, project, parent, noParent } = parts;
  return {
    ...given({ name, type, stack, project, parent }),
    ...(noParent && { parent: pulumi.rootStackResource }),
  };
}

function hooksOf(hooks: ConstructCall_Hooks): pulumi.ResourceHookBinding {
  const named = hookNamed<pulumi.ResourceHook>;
  return {
    beforeCreate: hooks.beforeCreate.map(named),
    afterCreate: hooks.afterCreate.map(named),
    beforeUpdate: hooks.beforeUpdate.map(named),
    afterUpdate: hooks.afterUpdate.map(named),
    beforeDelete: hooks.beforeDelete.map(named),
    afterDelete: hooks.afterDelete.map(named),
    onError: hooks.onError.map(hookNamed<pulumi.ErrorHook>),
  };
}

function decodeValue(bytes: Uint8Array): unknown {
  const struct = toBinary(RawStructSchema, create(RawStructSchema, { fields: { bytes } }));
  return toPulumi(decodeProperties(struct).bytes ?? null) ?? undefined;
}

/** On the wire, an empty string means that the field was left out. */
function given(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, text]) => text !== ""));
}
