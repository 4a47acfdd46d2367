import { waitUntil } from "@corbel/provider";
import type { Operation } from "../model.ts";
import { expectSuccess, Failure, isGone, isSuccess, withReason } from "./failures.ts";
import { type Members, pick } from "./json.ts";
import type { Objects } from "./objects.ts";
import { type Call, nameOf } from "./requests.ts";
import { finish, POLLING } from "./tasks.ts";

/** Without the right to see an object, a read may say 404 too. */
const UNAUTHORISED = [401, 403];

/** Some services answer 200 to everything, and say in the body that it failed. */
function isRefusal(body: unknown): boolean {
  return ["ok", "success"].some((key) => pick(body, [key]) === false);
}

/** Deletes an object, or resets a singleton. It succeeds for one that is gone already. */
export async function remove(
  objects: Objects,
  call: Call & { readonly id: string; readonly state: Members },
): Promise<void> {
  const { gone, singleton } = objects.resource;
  const operation = objects.resource.delete as Operation;
  const name = nameOf(operation);
  const place = objects.identity.ofStored(call);
  const isAbsent = async (): Promise<boolean> => !(await objects.find(call, place, call.state));
  // A write to a singleton can bring its parent back.
  if (singleton && (await isAbsent())) return;

  const request = objects.request(call, operation, place, { known: call.state });
  call.client.deleted.add(objects.addressOf(place));
  try {
    const reply = await call.client.send(call, request, { operation: name });
    if (!isSuccess(reply) && isGone(reply, gone)) return;
    const task = objects.taskOf(call, operation, expectSuccess(name, reply), place);
    if (task) await finish(call, operation, task, objects.identity);
    else if (reply.status === 202 && !singleton) {
      await waitUntil(call, "the object to go", isAbsent, POLLING);
    } else if (isRefusal(reply.body)) {
      const message = `${name} answered HTTP ${reply.status}, but did not succeed`;
      throw new Failure(
        withReason(message, pick(reply.body, ["error"]) ?? pick(reply.body, ["errors"])),
        { reply },
      );
    }
  } catch (error) {
    // Services refuse to delete nothing in many ways, so a read decides.
    const reply = error instanceof Failure ? error.reply : undefined;
    if (!reply || UNAUTHORISED.includes(reply.status)) throw error;
    const isTaskOfGone = isSuccess(reply) && isGone(reply, gone);
    if (!isTaskOfGone && !(await isAbsent().catch(() => false))) throw error;
  }
}
