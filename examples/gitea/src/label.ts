import { t } from "@corbel/provider";
import { collection, RepositoryId, splitId } from "./in-repository.ts";
import { gitea } from "./package.ts";

const labels = collection<{ id: number; name: string; color: string; description: string }>(
  "labels",
);

/** As Gitea gives a colour back: `#F00` is `ff0000`. */
function sixDigits(color: string): string {
  const digits = color.replace("#", "").toLowerCase();
  return digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
}

export const Label = gitea.resource("Label", {
  description: "A label for a repository's issues. Its id is `REPOSITORY/NUMBER`.",
  inputs: {
    repositoryId: RepositoryId,
    name: t.string(),
    color: t
      .string()
      .validate(
        (color) => /^#?([\da-f]{3}){1,2}$/i.test(color) || "Expected a colour such as #ff0000.",
      )
      .equals((a, b) => sixDigits(a) === sixDigits(b)),
    description: t.string().optional(),
  },

  async create(call) {
    const { repositoryId, ...body } = call.inputs;
    return { id: `${repositoryId}/${(await labels.add(call, repositoryId, body)).id}` };
  },

  async read(call) {
    const found = await labels.find(call);
    if (!found) return undefined;
    const { name, color, description } = found;
    return { inputs: { repositoryId: splitId(call.id).repositoryId, name, color, description } };
  },

  update(call) {
    const { name, color, description = call.oldInputs.description && "" } = call.inputs;
    return labels.write(call, "PATCH", { name, color, description });
  },

  delete: labels.remove,
});
