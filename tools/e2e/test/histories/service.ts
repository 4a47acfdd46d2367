// The depot: a service whose objects a test can see, change and make fail.
//
//   POST /items                  makes an object, under an id of the service's choice
//   PUT  /slots/ID               makes an object under that id, in place of any that has it
//   GET, PATCH, DELETE /*/ID     PATCH keeps the members that it is not sent
//   GET  /*/ID/ready             what a client waits for after a write
//   /rest/...                    the same objects, as rest-face.ts describes
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { answerRest } from "./rest-face.ts";

interface Rule {
  readonly port: number;
  readonly note?: string;
  readonly uid?: string;
}

/** What a client can set. A zero or an empty text means that it is not set. */
export interface Fields {
  readonly path?: string;
  readonly zone: string;
  /** Never returned. */
  readonly key: string;
  readonly enabled: boolean;
  readonly size: number;
  readonly minutes: number;
  readonly policy: string;
  readonly rules: readonly Rule[];
  readonly manifest: object | null;
  readonly tier: string;
}

export interface Thing extends Fields {
  /** Starts with the owner and a hyphen. */
  readonly id: string;
  readonly owner: string;
  readonly token: string;
  /** Another object, which an importer may bring along. */
  readonly twin?: string;
  /** False from its creation until a client has waited for it. */
  readonly ready: boolean;
}

export interface Fault {
  readonly on: "first write" | "second write" | "read";
  /** After a create or an update has taken effect, it is the wait that fails. */
  readonly when: "before" | "after";
  /** `crash` is the status 418, at which the authored provider leaves a rejected promise and hangs. */
  readonly how: "error" | "crash" | "hang";
  /** Every later call of the kind fails too. */
  readonly lasting?: boolean;
}

type Write = "create" | "update" | "delete";
export type Reply = { readonly status: number; readonly body?: object };

/** The fields as the service stores them: with its defaults, and in its own spelling and order. */
export function normalised(given: Partial<Fields>): Fields {
  const rules = (given.rules ?? []).map(({ port, note, uid }) => ({
    port,
    note: note ?? "",
    uid: uid || `u${port}`,
  }));
  return {
    path: given.path,
    zone: given.zone ?? "",
    key: given.key ?? "",
    enabled: given.enabled ?? true,
    size: given.size ?? 0,
    minutes: given.minutes ?? 0,
    policy: given.policy ? JSON.stringify(JSON.parse(given.policy)) : "",
    rules: rules.sort((a, b) => a.port - b.port),
    manifest: given.manifest ?? null,
    tier: given.tier ?? "basic",
  };
}

/** One owner's objects. Owners share nothing, so that many histories can run side by side. */
export class Account {
  readonly things = new Map<string, Thing>();
  /** The writes that took effect since `watch`. */
  writes: Write[] = [];
  /** Whether the fault has struck since `watch`. */
  struck = false;
  /** Called with the plugin's process id when a call starts to hang. */
  onHang?: (pid: number) => void;
  #fault?: Fault;
  #attempts = 0;
  #waitFails = false;
  #made = 0;

  constructor(readonly owner: string) {}

  /** Starts a new record of writes, under this fault or none. */
  watch(fault?: Fault): void {
    [this.writes, this.struck] = [[], false];
    [this.#fault, this.#attempts, this.#waitFails] = [fault, 0, false];
  }

  make(fields: Partial<Thing>): Thing {
    const { owner } = this;
    const { path: id = `${owner}-${++this.#made}`, twin, ready = true } = fields;
    this.things.set(id, { ...normalised(fields), id, owner, token: `${owner}-token`, twin, ready });
    return this.things.get(id)!;
  }

  change(id: string, fields: Partial<Fields>): Thing {
    const old = this.things.get(id)!;
    this.things.set(id, { ...old, ...normalised({ ...old, ...fields }) });
    return this.things.get(id)!;
  }

  /** Gives nothing if the call is to hang. */
  answer(method: string, id: string, isWait: boolean, body: Partial<Fields>, pid: number) {
    const fail = (): Reply | undefined => {
      this.struck = true;
      if (this.#fault!.how === "hang") return void this.onHang?.(pid);
      return { status: this.#fault!.how === "crash" ? 418 : 500 };
    };
    const found = this.things.get(id);
    if (isWait) {
      if (this.#waitFails) return fail();
      if (found) this.things.set(id, { ...found, ready: true });
      return shown(found);
    }
    if (method === "GET") return this.#isDue("read") ? fail() : shown(found);

    const isDue = this.#isDue("write");
    if (isDue && this.#fault!.when === "before") return fail();
    this.#waitFails = isDue;
    if (method === "POST" || method === "PUT") {
      this.writes.push("create");
      return shown(this.make({ ...body, ready: false }));
    }
    if (!found) return shown(undefined);
    this.writes.push(method === "PATCH" ? "update" : "delete");
    if (method === "PATCH") return shown(this.change(id, body));
    this.things.delete(id);
    return isDue ? fail() : shown(found);
  }

  #isDue(call: "read" | "write"): boolean {
    if (!this.#fault?.on.endsWith(call)) return false;
    const past = ++this.#attempts - (this.#fault.on === "second write" ? 2 : 1);
    return past === 0 || (past > 0 && this.#fault.lasting === true);
  }
}

function shown(thing: Thing | undefined): Reply {
  return thing ? { status: 200, body: { ...thing, key: undefined } } : { status: 404 };
}

export type Service = Awaited<ReturnType<typeof startService>>;

export async function startService() {
  const accounts = new Map<string, Account>();
  const account = (owner: string): Account =>
    accounts.get(owner) ?? accounts.set(owner, new Account(owner)).get(owner)!;

  async function answer(request: IncomingMessage): Promise<Reply | undefined> {
    const [, , id = "", wait] = request.url!.split("/");
    const body = JSON.parse((await text(request)) || "{}");
    const pid = Number(request.headers["plugin-pid"]);
    const [, face, , owner, ...path] = request.url!.split("/");
    if (face === "rest") return answerRest(account(owner!), request.method!, path, body, pid);
    return account(body.owner ?? id.split("-")[0]).answer(request.method!, id, !!wait, body, pid);
  }

  // A connection that closed when idle could fail a call that was given no fault.
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const reply = await answer(request);
    if (!reply) return;
    response.writeHead(reply.status, { "content-type": "application/json" });
    response.end(JSON.stringify(reply.body ?? { status: reply.status }));
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    account,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}
