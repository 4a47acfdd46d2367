import { type Infer, t } from "@corbel/provider";
import { path } from "./client.ts";
import { type Call, Caseless, gitea } from "./package.ts";

interface Reply {
  id: number;
  owner: { login: string };
  name: string;
  full_name: string;
  description: string;
  private: boolean;
  default_branch: string;
  has_wiki: boolean;
  topics: string[];
  clone_url: string;
}

const inputs = {
  organization: Caseless.replaceOnChanges(),
  name: t.string(),
  description: t.string().optional(),
  private: t.boolean().default(false),
  defaultBranch: t.string().computed(),
  hasWiki: t.boolean().default(true),
  topics: t.set(Caseless).optional(),
};

type Inputs = Infer<typeof inputs>;

const pathOf = ({ owner, name }: Reply): string => path`/repos/${owner.login}/${name}`;

const outputsOf = (reply: Reply) => ({
  cloneUrl: reply.clone_url,
  defaultBranch: reply.default_branch,
});

/** Where a repository lives today, or `undefined` if it is gone. A rename changes it, but not the id. */
export async function findRepository(call: Call, id: string): Promise<string | undefined> {
  const found = await call.client.find<Reply>(call, path`/repositories/${id}`);
  return found && pathOf(found);
}

/** As `findRepository`, for a repository that must exist. */
export async function repositoryPath(call: Call, id: string): Promise<string> {
  return pathOf(await call.client.send<Reply>(call, "GET", path`/repositories/${id}`));
}

async function edit(call: Call, at: string, wanted: Inputs, old?: Inputs) {
  const edited = await call.client.send<Reply>(call, "PATCH", at, {
    name: wanted.name,
    description: wanted.description ?? (old?.description && ""),
    private: wanted.private,
    default_branch: wanted.defaultBranch,
    has_wiki: wanted.hasWiki,
  });
  if (wanted.topics || old?.topics) {
    await call.client.send(call, "PUT", `${pathOf(edited)}/topics`, {
      topics: wanted.topics ?? [],
    });
  }
  return outputsOf(edited);
}

export const Repository = gitea.resource("Repository", {
  description: "A repository of an organisation. Import it by its number, or as `owner/name`.",
  inputs,
  outputs: { cloneUrl: t.string() },

  async create(call) {
    const { organization, name, defaultBranch } = call.inputs;
    const made = await call.client.send<Reply>(call, "POST", path`/orgs/${organization}/repos`, {
      name,
      private: call.inputs.private,
      default_branch: defaultBranch,
    });
    const id = String(made.id);
    call.checkpoint({ id });
    // Gitea takes the rest only in an update.
    return { id, outputs: await edit(call, pathOf(made), call.inputs) };
  },

  async read(call) {
    const [owner = "", name] = call.id.split("/");
    const at = name ? path`/repos/${owner}/${name}` : path`/repositories/${call.id}`;
    const found = await call.client.find<Reply>(call, at);
    return (
      found && {
        id: String(found.id),
        inputs: {
          organization: found.owner.login,
          name: found.name,
          description: found.description,
          private: found.private,
          defaultBranch: found.default_branch,
          hasWiki: found.has_wiki,
          topics: found.topics,
        },
        outputs: { cloneUrl: found.clone_url },
      }
    );
  },

  update: async (call) => ({
    outputs: await edit(call, await repositoryPath(call, call.id), call.inputs, call.oldInputs),
  }),

  async delete(call) {
    const at = await findRepository(call, call.id);
    if (at) await call.client.remove(call, at);
  },

  listInputs: { organization: t.string() },
  async *list(call) {
    for await (const found of call.client.list<Reply>(
      call,
      path`/orgs/${call.query.organization}/repos`,
    )) {
      yield { id: String(found.id), name: found.full_name };
    }
  },
});
