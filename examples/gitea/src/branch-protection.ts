import { type Infer, t } from "@corbel/provider";
import { collection, RepositoryId, splitId } from "./in-repository.ts";
import { Caseless, gitea } from "./package.ts";

const inputs = {
  repositoryId: RepositoryId,
  rule: t
    .string()
    .replaceOnChanges()
    .describe("A branch's name, or a pattern such as `release/*`."),
  requiredApprovals: t
    .integer()
    .validate((count) => count >= 0 || "Expected 0 or more.")
    .default(0),
  statusChecks: t.set(t.string()).default([]).describe("The checks that must pass before a merge."),
  pushTeams: t.set(Caseless).default([]).describe("The teams that may push. Nobody else may."),
  priority: t.integer().computed(),
};

const rules = collection<{
  rule_name: string;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
  push_whitelist_teams: string[];
  priority: number;
}>("branch_protections");

const bodyOf = (wanted: Infer<typeof inputs>) => ({
  rule_name: wanted.rule,
  required_approvals: wanted.requiredApprovals,
  enable_status_check: wanted.statusChecks.length > 0,
  status_check_contexts: wanted.statusChecks,
  enable_push: wanted.pushTeams.length > 0,
  enable_push_whitelist: wanted.pushTeams.length > 0,
  push_whitelist_teams: wanted.pushTeams,
  priority: wanted.priority,
});

export const BranchProtection = gitea.resource("BranchProtection", {
  description: "A rule that protects branches. Its id is `REPOSITORY/RULE`.",
  inputs,

  async create(call) {
    const { repositoryId, rule } = call.inputs;
    const { priority } = await rules.add(call, repositoryId, bodyOf(call.inputs));
    return { id: `${repositoryId}/${rule}`, outputs: { priority } };
  },

  async read(call) {
    const found = await rules.find(call);
    return (
      found && {
        inputs: {
          repositoryId: splitId(call.id).repositoryId,
          rule: found.rule_name,
          requiredApprovals: found.required_approvals,
          statusChecks: (found.enable_status_check && found.status_check_contexts) || [],
          pushTeams: found.push_whitelist_teams,
          priority: found.priority,
        },
      }
    );
  },

  update: (call) => rules.write(call, "PATCH", bodyOf(call.inputs)),
  delete: rules.remove,
});
