import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { Code, type Handler, StatusError } from "../src/index.ts";
import {
  bytes,
  collect,
  EMPTY,
  failureOf,
  MANY,
  ONE,
  ourClient,
  ourServer,
  peerClient,
  peerServer,
  settled,
  socketPath,
} from "./support.ts";

const echo: Handler = (request) => request;

describe.each([
  ["grpc-js calls us", peerClient, ourServer],
  ["we call grpc-js", ourClient, peerServer],
  ["we call ourselves", ourClient, ourServer],
])("%s", (_name, clientOf, serverOf) => {
  const serving = async (handler: Handler, path?: string) =>
    clientOf((await serverOf(handler, path)).address);

  test.each([
    ["a port", () => undefined],
    ["a unix socket", socketPath],
  ])("any message comes back the same, on %s", async (_where, path) => {
    const client = await serving(echo, path());
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), async (message) => {
        expect(await client.call(ONE, Buffer.from(message))).toEqual(Buffer.from(message));
      }),
    );
    expect(await client.call(ONE, EMPTY)).toEqual(EMPTY);
  });

  test("large messages cross in both directions at once", async () => {
    const client = await serving(echo, socketPath());
    const messages = [20, 1, 5, 9].map((mebibytes) => randomBytes(mebibytes * 2 ** 20 + 1));
    const replies = await Promise.all(messages.map((message) => client.call(ONE, message)));
    expect(replies.map((reply, at) => reply.equals(messages[at]!))).toEqual(Array(4).fill(true));
  });

  test("a stream gives its messages in order, and may have none", async () => {
    const client = await serving(async function* (request) {
      for (const text of JSON.parse(String(request))) yield bytes(text);
    });
    for (const texts of [[], [""], ["a", "", "b".repeat(100_000), ...Array(500).keys()]]) {
      const expected = texts.map(String);
      expect(await collect(client.stream(MANY, bytes(JSON.stringify(expected))))).toEqual(expected);
    }
  });

  test("a stream that fails gives its messages first", async () => {
    const client = await serving(async function* () {
      yield* [bytes("a"), bytes("b")];
      throw new StatusError(Code.dataLoss, "no more", bytes("why"));
    });
    const seen = [];
    const failure = await failureOf(collect(client.stream(MANY, EMPTY), seen));
    expect([failure.code, failure.message, failure.details]).toEqual([15, "no more", bytes("why")]);
    expect(seen).toEqual(["a", "b"]);
  });

  test("a slow reader holds back its own stream and no other call, and loses nothing", async () => {
    const total = 1000;
    let sent = 0;
    async function* blocks() {
      while (sent < total) yield Buffer.alloc(2 ** 16, sent++ % 256);
    }
    const client = await serving((request, { path }) => (path === MANY ? blocks() : request));
    let read = 0;
    for await (const block of client.stream(MANY, EMPTY)) {
      expect([block.length, block[0]]).toEqual([2 ** 16, read % 256]);
      if (read++ > 0) continue;
      expect(await settled(() => sent)).toBeLessThan(total / 3);
      expect(await client.call(ONE, bytes("meanwhile"))).toEqual(bytes("meanwhile"));
    }
    expect(read).toBe(total);
  });

  test("leaving a stream ends the handler, even one that waits for room", async () => {
    let sent = 0;
    let ended = false;
    const client = await serving(async function* () {
      try {
        for (; ; sent++) yield Buffer.alloc(2 ** 16);
      } finally {
        ended = true;
      }
    });
    for await (const _ of client.stream(MANY, EMPTY)) {
      await settled(() => sent);
      break;
    }
    await expect.poll(() => ended, { timeout: 60_000 }).toBe(true);
  });

  test("a failure keeps its code, any message and its details", async () => {
    let thrown;
    const client = await serving(() => Promise.reject(thrown));
    const texts = fc.oneof(fc.string(), fc.string({ unit: "binary" }));
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.values(Code)),
        texts,
        fc.uint8Array({ minLength: 1 }),
        async (code, message, details) => {
          thrown = new StatusError(code, message, Buffer.from(details));
          const failure = await failureOf(client.call(ONE, EMPTY));
          expect([failure.code, failure.message]).toEqual([code, message]);
          expect(failure.details).toEqual(thrown.details);
        },
      ),
      { examples: [[2, " 100% of\nZürich #1 %41 ", Uint8Array.of(0)]] },
    );
  });

  test("a status of 60 KB arrives whole", async () => {
    const thrown = new StatusError(Code.unknown, "é".repeat(3000), randomBytes(32_000));
    const client = await serving(() => Promise.reject(thrown));
    const { message, details } = await failureOf(client.call(ONE, EMPTY));
    expect([message, details]).toEqual([thrown.message, thrown.details]);
  });

  /** A handler that waits to be aborted or released. */
  async function waiting() {
    const signals = new Map<string, AbortSignal>();
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const client = await serving(async (request, { signal }) => {
      signals.set(String(request), signal);
      await released;
      return request;
    });
    const poll = (read) => expect.poll(read, { timeout: 60_000 });
    return { client, signals, release, poll };
  }

  test("cancelling a call aborts its signal, and no other", async () => {
    const { client, signals, release, poll } = await waiting();
    const controller = new AbortController();
    const kept = client.call(ONE, bytes("kept"));
    const dropped = failureOf(client.call(ONE, bytes("dropped"), { signal: controller.signal }));
    await poll(() => signals.size).toBe(2);
    controller.abort();
    expect((await dropped).code).toBe(Code.cancelled);
    await poll(() => signals.get("dropped")!.aborted).toBe(true);
    expect(signals.get("kept")!.aborted).toBe(false);
    release();
    expect(await kept).toEqual(bytes("kept"));
  });

  test("a deadline fails its call and aborts its signal, and a far one does not", async () => {
    const { client, signals, release, poll } = await waiting();
    const far = [200_000_000, 2 ** 32].map((timeoutMilliseconds) =>
      client.call(ONE, bytes(`${timeoutMilliseconds}`), { timeoutMilliseconds }),
    );
    await poll(() => signals.size).toBe(2);
    // On a busy machine a deadline can pass before the request arrives.
    for (let timeoutMilliseconds = 50; !signals.has("near"); timeoutMilliseconds *= 2) {
      const failure = await failureOf(client.call(ONE, bytes("near"), { timeoutMilliseconds }));
      expect(failure.code).toBe(Code.deadlineExceeded);
    }
    await poll(() => signals.get("near")!.aborted).toBe(true);
    release();
    expect((await Promise.all(far)).map(String)).toEqual(["200000000", "4294967296"]);
  });

  test("a connection that is cut fails the call and aborts its signal", async () => {
    let seen: AbortSignal | undefined;
    const sockets: any[] = [];
    const { address } = await serverOf((_request, { signal }) => {
      seen = signal;
      for (const socket of sockets) socket.destroy();
      return new Promise(() => {});
    });
    const relay = createServer((near) => {
      const far = connect({ ...address, host: "127.0.0.1" });
      sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
      near.pipe(far).pipe(near);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void relay.close());
    const client = clientOf({ port: (relay.address() as any).port });
    expect((await failureOf(client.call(ONE, EMPTY))).code).toBe(Code.unavailable);
    await expect.poll(() => seen?.aborted, { timeout: 60_000 }).toBe(true);
  });
});

describe.each([
  ["grpc-js", peerClient],
  ["our client", ourClient],
])("a status too large for %s", (_name, clientOf) => {
  const failing = async (thrown: (room: number) => StatusError) => {
    const { address } = await ourServer((request, { maxStatusBytes }) =>
      request.length > 0 ? request : Promise.reject(thrown(maxStatusBytes)),
    );
    const client = clientOf(address);
    const failure = await failureOf(client.call(ONE, EMPTY));
    expect(await client.call(ONE, bytes("next"))).toEqual(bytes("next"));
    return failure;
  };

  test.each(["é", "漢", "😀", "~"])("has its message of %s clipped", async (letter) => {
    const failure = await failing(() => new StatusError(Code.aborted, letter.repeat(200_000)));
    expect(failure.code).toBe(Code.aborted);
    expect(failure.message).toMatch(new RegExp(`^${letter}{5000,}…$`, "u"));
  });

  test("loses its details only past the room that the handler was told of", async () => {
    const filling = (extra) => (room) =>
      new StatusError(Code.aborted, "no", randomBytes(Math.floor((room - 2) / 4) * 3 + extra));
    const within = await failing(filling(0));
    expect([within.message, within.details.length > 48_000]).toEqual(["no", true]);
    const past = await failing(filling(4));
    expect([past.code, past.message, past.details]).toEqual([Code.aborted, "no", undefined]);
  });
});
