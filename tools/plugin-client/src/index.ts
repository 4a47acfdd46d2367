import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Client, credentials, type MethodDefinition } from "@grpc/grpc-js";
import { type Fields, type MessageClass, message, plain, protoModule } from "./messages.ts";

export { type Fields, message, plain, protoModule } from "./messages.ts";
export { startMonitor } from "./monitor.ts";
export { startQuietEngine } from "./quiet-engine.ts";
export { type Started, startedThrough } from "./started.ts";

type Method = MethodDefinition<unknown, Parameters<typeof plain>[0]> & {
  requestType: MessageClass;
};

const { ResourceProviderService: METHODS } = protoModule<{
  ResourceProviderService: Record<string, Method>;
}>("provider_grpc_pb");

interface CallOptions {
  /** Abandons the call. */
  readonly signal?: AbortSignal;
}

export interface PluginClient {
  /** `call("check", { urn, news: { length: 2 } })`. Rejects with gRPC's own error. */
  call<Reply = Fields>(method: string, fields?: Fields, options?: CallOptions): Promise<Reply>;
  /** The same for a call with many replies, such as `list`. */
  stream<Reply = Fields>(method: string, fields?: Fields): AsyncIterable<Reply>;
  close(): void;
}

export function connect(port: number): PluginClient {
  const options = { "grpc.max_receive_message_length": -1, "grpc.enable_http_proxy": 0 };
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options);
  return {
    call: (name, fields = {}, { signal } = {}) =>
      new Promise((resolve, reject) => {
        const { path, requestType, requestSerialize, responseDeserialize } = METHODS[
          name
        ] as Method;
        const request = message(requestType, fields);
        const call = client.makeUnaryRequest(
          path,
          requestSerialize,
          responseDeserialize,
          request,
          (error, reply) => (reply ? resolve(plain(reply) as never) : reject(error)),
        );
        signal?.addEventListener("abort", () => call.cancel());
      }),
    async *stream(name, fields = {}) {
      const { path, requestType, requestSerialize, responseDeserialize } = METHODS[name] as Method;
      const request = message(requestType, fields);
      const replies = client.makeServerStreamRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
      );
      for await (const reply of replies) yield plain(reply) as never;
    },
    close: () => client.close(),
  };
}

export interface LaunchedPlugin extends Pick<PluginClient, "call" | "stream"> {
  readonly port: number;
  readonly process: ChildProcess;
  /** From the spawn to the port line. */
  readonly startMilliseconds: number;
  /** All that it has printed after the port line, on either stream. */
  output(): string;
  /** Interrupts it as the engine does, and gives its exit status. */
  stop(): Promise<number | null>;
}

/** Starts a plugin with no engine, unless `args` names one. `env` is added to this process's. */
export async function launchPlugin(
  program: string,
  { args = [], env }: { args?: readonly string[]; env?: Record<string, string | undefined> } = {},
): Promise<LaunchedPlugin> {
  const start = performance.now();
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const closed = once(child, "close");
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  const firstLine = await new Promise<string>((resolve, reject) => {
    const lines = createInterface(child.stdout).once("line", (line) => {
      resolve(line);
      lines.on("line", (later) => {
        output += `${later}\n`;
      });
    });
    closed.then(
      () => reject(new Error(`${program} exited before it gave a port:\n${output}`)),
      reject,
    );
  });
  const startMilliseconds = performance.now() - start;
  if (!/^\d+$/.test(firstLine)) {
    child.kill();
    throw new Error(`The first line is not a port: ${firstLine}`);
  }
  const port = Number(firstLine);
  const { call, stream, close } = connect(port);
  return {
    port,
    call,
    stream,
    process: child,
    startMilliseconds,
    output: () => output,
    async stop() {
      close();
      child.kill("SIGINT");
      return (await closed)[0];
    },
  };
}
