import { type Infer, t } from "@corbel/provider";
import { collection, RepositoryId, splitId } from "./in-repository.ts";
import { gitea } from "./package.ts";

/** Gitea turns each of these into several events, and calls the `_only` one by the group's name. */
const GROUPS = new Map([
  [
    "issues",
    ["issues_only", ...["assign", "comment", "label", "milestone"].map((part) => `issue_${part}`)],
  ],
  [
    "pull_request",
    ["only", "assign", "comment", "label", "milestone", "review", "review_request", "sync"].map(
      (part) => `pull_request_${part}`,
    ),
  ],
]);

const expanded = (events: string[]): string =>
  [...new Set(events.flatMap((event) => GROUPS.get(event) ?? event))].sort().join();

const ContentType = t.enum("ContentType", ["json", "form"]);

const inputs = {
  repositoryId: RepositoryId,
  config: t.object("HookConfig", {
    url: t.string(),
    contentType: ContentType.default("json"),
    // Gitea ignores this in an update.
    secret: t.string().optional().secret().writeOnly().replaceOnChanges(),
  }),
  events: t
    .set(t.string())
    .validate((events) => events.length > 0 || "A hook needs at least one event.")
    .equals((a, b) => expanded(a) === expanded(b))
    .default(["push"]),
  authorization: t.string().optional().secret().describe("The `Authorization` header to send."),
  active: t.boolean().default(true),
};

const hooks = collection<{
  id: number;
  config: { url: string; content_type: Infer<typeof ContentType> };
  events: string[];
  authorization_header: string;
  active: boolean;
}>("hooks");

const bodyOf = ({ config, events, authorization, active }: Infer<typeof inputs>) => ({
  type: "gitea",
  config: { url: config.url, content_type: config.contentType, secret: config.secret },
  events,
  authorization_header: authorization,
  active,
});

export const Hook = gitea.resource("Hook", {
  description: "A repository's webhook. Its id is `REPOSITORY/NUMBER`.",
  inputs,

  async create(call) {
    const { repositoryId } = call.inputs;
    return {
      id: `${repositoryId}/${(await hooks.add(call, repositoryId, bodyOf(call.inputs))).id}`,
    };
  },

  async read(call) {
    const found = await hooks.find(call);
    return (
      found && {
        inputs: {
          repositoryId: splitId(call.id).repositoryId,
          config: { url: found.config.url, contentType: found.config.content_type },
          events: found.events.map((event) => (GROUPS.has(event) ? `${event}_only` : event)),
          authorization: found.authorization_header || undefined,
          active: found.active,
        },
      }
    );
  },

  update: (call) => hooks.write(call, "PATCH", bodyOf(call.inputs)),
  delete: hooks.remove,
});
