import { type Context, definePackage, t } from "@corbel/provider";
import { Client } from "./client.ts";

export const gitea = definePackage({
  name: "gitea",
  version: "0.1.0",
  namespace: "corbel-examples",
  description: "Organisations and repositories on a Gitea server.",
  config: {
    url: t.string().env("GITEA_URL").describe("The server's address, without `/api/v1`."),
    token: t.string().env("GITEA_TOKEN").secret().describe("An access token."),
  },
  configure: ({ config }) => new Client(config.url, config.token),
});

/** What shared code needs of a handler's argument. */
export type Call = Context & { readonly client: Client };

/** Text that Gitea may give back in another case. */
export const Caseless = t.string().equals((a, b) => a.toLowerCase() === b.toLowerCase());
