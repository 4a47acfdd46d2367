import { isObject, type Properties, secret, type Value, walk } from "@corbel/values";
import { propertiesFromJson } from "./json.ts";
import { SIGNATURE_KEY, SIGNATURES } from "./wire.ts";

/**
 * Reads a resource's `inputs` or `outputs` from `pulumi stack export --show-secrets`, which spells
 * special values as the wire does, but a secret's contents as JSON text. Nodes made with
 * `@corbel/values` may stand among them.
 */
export function propertiesFromExport(exported: object): Properties {
  function read(value: Value): Value {
    return walk(value, (node, _path, descend) => {
      if (!isObject(node) || !Object.hasOwn(node, SIGNATURE_KEY)) return descend(node);
      if (node[SIGNATURE_KEY] !== SIGNATURES.secret)
        return propertiesFromJson({ node }).node ?? null;
      if (typeof node.plaintext === "string") return secret(read(JSON.parse(node.plaintext)));
      throw new Error("A secret is encrypted. Export the stack with --show-secrets.");
    });
  }
  return read(exported as Properties) as Properties;
}
