import type { Http2Session, IncomingHttpHeaders } from "node:http2";

// A status travels in headers. A client that is sent more of them than it can take drops the
// connection, and with it every call in flight.

/** Node cannot read a larger header, whatever its settings. */
export const NODE_HEADER_BYTES = 2 ** 16 - 1;

/** grpc-go's limit, which it does not announce. */
const GO_HEADER_BYTES = 16 * 2 ** 20;

/** The headers' names, the 32 bytes that HTTP/2 counts for each, and those beside the status. */
const OVERHEAD_BYTES = 512;

/** How many bytes a status's encoded message and details may take, for the client of a request. */
export function maxStatusBytes(
  session: Http2Session | undefined,
  request: IncomingHttpHeaders,
): number {
  const announced = session?.remoteSettings.maxHeaderListSize ?? Infinity;
  // grpc-js announces no limit either, and past Node's its call never ends.
  const isNode = request["user-agent"]?.includes("grpc-node-js");
  return Math.min(announced, isNode ? NODE_HEADER_BYTES : GO_HEADER_BYTES) - OVERHEAD_BYTES;
}
