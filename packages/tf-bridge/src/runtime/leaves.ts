import { isAsset, isSecret, type Value, walk } from "@corbel/values";

/** The strings and numbers in a value, as text, by whether they lie within a secret. */
export function leavesOf(value: Value): Readonly<Record<"secret" | "plain", Set<string>>> {
  const leaves = { secret: new Set<string>(), plain: new Set<string>() };
  let secrets = 0;
  walk(value, (node, _path, descend) => {
    const leaf = isAsset(node) ? node.text : node;
    if (typeof leaf === "string" || typeof leaf === "number") {
      leaves[secrets > 0 ? "secret" : "plain"].add(String(leaf).normalize());
    }
    const step = Number(isSecret(node));
    secrets += step;
    descend(node);
    secrets -= step;
    return node;
  });
  return leaves;
}
