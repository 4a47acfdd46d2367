import { isUnknown, parseUrn, type ResourceReference } from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import { SIGNATURE_KEY, SIGNATURES } from "../wire.ts";
import { standIn } from "./internals.ts";

const origins = new WeakMap<object, ResourceReference>();

/** An instance of the resource's own class if its SDK is loaded, and otherwise a stand-in. */
export function toResource(reference: ResourceReference): pulumi.Resource {
  const { urn, id, packageVersion } = reference;
  // The SDK gives the URN back for a type that it does not know, and cannot split an odd one.
  const found: unknown =
    parseUrn(urn).type !== "" &&
    pulumi.runtime.deserializeProperty({
      [SIGNATURE_KEY]: SIGNATURES.resource,
      urn,
      packageVersion,
    });
  const resource = pulumi.Resource.isInstance(found)
    ? found
    : standIn(urn, isUnknown(id) ? pulumi.unknown : id);
  origins.set(resource, reference);
  return resource;
}

/** The reference that `toResource` made this from, with the fields that a resource does not keep. */
export function originOf(resource: pulumi.Resource): ResourceReference | undefined {
  return origins.get(resource);
}
