// What the resources inside a repository share. The id of each is `REPOSITORY/KEY`.
import { t } from "@corbel/provider";
import { path } from "./client.ts";
import type { Call } from "./package.ts";
import { findRepository, repositoryPath } from "./repository.ts";

export const RepositoryId = t.string().replaceOnChanges().describe("The `id` of a `Repository`.");

/** The key may hold slashes of its own, as the rule `release/*` does. */
export function splitId(id: string): { repositoryId: string; key: string } {
  const [repositoryId = "", ...rest] = id.split("/");
  return { repositoryId, key: rest.join("/") };
}

type Existing = Call & { readonly id: string };

/** The requests for one of a repository's collections, such as `labels`. */
export function collection<Reply>(name: string) {
  const item = (repository: string, id: string): string =>
    `${repository}/${name}${path`/${splitId(id).key}`}`;
  return {
    async add(call: Call, repositoryId: string, body: object): Promise<Reply> {
      return call.client.send(
        call,
        "POST",
        `${await repositoryPath(call, repositoryId)}/${name}`,
        body,
      );
    },
    async find(call: Existing): Promise<Reply | undefined> {
      const repository = await findRepository(call, splitId(call.id).repositoryId);
      return repository === undefined
        ? undefined
        : call.client.find(call, item(repository, call.id));
    },
    async write(call: Existing, method: "PATCH" | "PUT", body: object): Promise<void> {
      const repository = await repositoryPath(call, splitId(call.id).repositoryId);
      await call.client.send(call, method, item(repository, call.id), body);
    },
    async remove(call: Existing): Promise<void> {
      const repository = await findRepository(call, splitId(call.id).repositoryId);
      if (repository) await call.client.remove(call, item(repository, call.id));
    },
  };
}
