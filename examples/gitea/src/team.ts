import { type Infer, t } from "@corbel/provider";
import { path } from "./client.ts";
import { Caseless, gitea } from "./package.ts";

const Access = t.enum("Access", ["read", "write"]);

const inputs = {
  organization: Caseless.replaceOnChanges(),
  name: t.string(),
  description: t.string().optional(),
  allRepositories: t.boolean().default(false),
  access: t
    .map(Access)
    .validate((access) => Object.keys(access).length > 0 || "A team needs access to something.")
    .describe("What the team may do with each part of a repository, such as `repo.code`."),
};

type Inputs = Infer<typeof inputs>;

interface Reply {
  id: number;
  organization: { name: string };
  name: string;
  description: string;
  includes_all_repositories: boolean;
  units_map: Record<string, Infer<typeof Access> | "none">;
}

const bodyOf = (wanted: Inputs, old?: Inputs) => ({
  name: wanted.name,
  description: wanted.description ?? (old?.description && ""),
  includes_all_repositories: wanted.allRepositories,
  units_map: wanted.access,
});

export const Team = gitea.resource("Team", {
  description: "A team of an organisation. Its id is its number.",
  inputs,

  async create(call) {
    const at = path`/orgs/${call.inputs.organization}/teams`;
    return {
      id: String((await call.client.send<Reply>(call, "POST", at, bodyOf(call.inputs))).id),
    };
  },

  async read(call) {
    const found = await call.client.find<Reply>(call, path`/teams/${call.id}`);
    if (!found) return undefined;
    const granted = Object.entries(found.units_map).flatMap(([unit, level]) =>
      level === "none" ? [] : [[unit, level] as const],
    );
    return {
      inputs: {
        organization: found.organization.name,
        name: found.name,
        description: found.description,
        allRepositories: found.includes_all_repositories,
        access: Object.fromEntries(granted),
      },
    };
  },

  async update(call) {
    await call.client.send(
      call,
      "PATCH",
      path`/teams/${call.id}`,
      bodyOf(call.inputs, call.oldInputs),
    );
  },

  delete: (call) => call.client.remove(call, path`/teams/${call.id}`),
});
