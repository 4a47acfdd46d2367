import { testProvider } from "@corbel/provider/testing";
import { defineApi } from "../src/runtime/definition.ts";
import { read } from "./reading/support.ts";
import { type Answer, listen, type Seen, THING } from "./runtime/support.ts";

type Habit = (seen: Seen) => Answer | undefined | Promise<Answer | undefined>;

/** The provider that some paths give, against a service that answers 404 unless `answer` does otherwise. */
export async function provide(paths, answer: Habit, given?) {
  const { api } = await read(paths, {}, given && { resources: { Thing: given } });
  const { url, requests } = await listen(async (seen) => (await answer(seen)) ?? [404]);
  const provider = await testProvider(defineApi(api), { config: { baseUrl: url } });
  const writes = () => requests.filter(({ line }) => !line.startsWith("GET"));
  return { provider, thing: provider.resource(THING) as any, writes };
}
