export { type Client, type ConnectOptions, connect } from "./client.ts";
export type { CallOptions } from "./client-call.ts";
export { type Handler, type ServeOptions, type Server, serve } from "./server.ts";
export type { ServerCall } from "./server-call.ts";
export { Code, clipMessage, isStatusError, StatusError } from "./status.ts";
