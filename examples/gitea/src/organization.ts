import { type Infer, t } from "@corbel/provider";
import { path } from "./client.ts";
import { Caseless, gitea } from "./package.ts";

const Visibility = t.enum("Visibility", ["public", "limited", "private"]);

const inputs = {
  name: Caseless.replaceOnChanges(),
  description: t.string().optional(),
  website: t.string().optional(),
  email: Caseless.computed().describe("Gitea can change this address, but cannot remove it."),
  visibility: Visibility.default("public"),
};

type Reply = Required<Infer<typeof inputs>>;

export const Organization = gitea.resource("Organization", {
  description: "An organisation. Its id is its name.",
  inputs,

  async create(call) {
    const { name, ...rest } = call.inputs;
    const made = await call.client.send<Reply>(call, "POST", "/orgs", { username: name, ...rest });
    return { id: made.name, outputs: { email: made.email } };
  },

  async read(call) {
    const found = await call.client.find<Reply>(call, path`/orgs/${call.id}`);
    if (!found) return undefined;
    const { name, description, website, email, visibility } = found;
    return { id: name, inputs: { name, description, website, email, visibility } };
  },

  // This PATCH wipes what it is not sent, so it starts from what the organisation has.
  async update(call) {
    const at = path`/orgs/${call.id}`;
    const live = await call.client.send<Reply>(call, "GET", at);
    const { name: _, ...wanted } = call.inputs;
    const removed = call.changes.filter(({ kind }) => kind === "delete");
    const cleared = Object.fromEntries(removed.map(({ path: [key] }) => [key, ""]));
    const { email } = await call.client.send<Reply>(call, "PATCH", at, {
      ...live,
      ...cleared,
      ...wanted,
    });
    return { outputs: { email } };
  },

  delete: (call) => call.client.remove(call, path`/orgs/${call.id}`),
});
