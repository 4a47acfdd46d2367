import { t } from "@corbel/provider";
import { collection, RepositoryId, splitId } from "./in-repository.ts";
import { type Call, Caseless, gitea } from "./package.ts";
import { findRepository } from "./repository.ts";

interface Reply {
  name: string;
  description: string;
}

const secrets = collection<Reply>("actions/secrets");

/** Only the list shows a secret, and under its name in capitals. */
async function findSecret(call: Call, id: string): Promise<Reply | undefined> {
  const { repositoryId, key } = splitId(id);
  const repository = await findRepository(call, repositoryId);
  if (!repository) return undefined;
  for await (const found of call.client.list<Reply>(call, `${repository}/actions/secrets`)) {
    if (found.name === key.toUpperCase()) return found;
  }
  return undefined;
}

export const ActionsSecret = gitea.resource("ActionsSecret", {
  description: "A secret for a repository's workflows. Its id is `REPOSITORY/NAME`.",
  inputs: {
    repositoryId: RepositoryId,
    name: Caseless.replaceOnChanges(),
    value: t.string().secret().writeOnly(),
    description: t.string().optional(),
  },

  async create(call) {
    const { repositoryId, name, value, description } = call.inputs;
    const id = `${repositoryId}/${name.toUpperCase()}`;
    // The PUT would overwrite somebody else's secret.
    if (await findSecret(call, id)) throw new Error(`The secret ${id} exists already. Import it.`);
    await secrets.write({ ...call, id }, "PUT", { data: value, description });
    return { id };
  },

  async read(call) {
    const found = await findSecret(call, call.id);
    if (!found) return undefined;
    const { repositoryId } = splitId(call.id);
    const { name, description } = found;
    return { id: `${repositoryId}/${name}`, inputs: { repositoryId, name, description } };
  },

  update: (call) =>
    secrets.write(call, "PUT", { data: call.inputs.value, description: call.inputs.description }),
  delete: secrets.remove,
});
