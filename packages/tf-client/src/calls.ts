import type { DescMessage } from "@bufbuild/protobuf";
import * as wire from "./gen/calls_pb.ts";
import { IdentitiesResponseSchema, SchemasResponseSchema } from "./gen/schemas_pb.ts";

export interface Call<Request extends DescMessage, Response extends DescMessage> {
  readonly names: { readonly 5: string; readonly 6: string };
  readonly request: Request;
  readonly response: Response;
}

function call<Request extends DescMessage, Response extends DescMessage>(
  request: Request,
  response: Response,
  name: string,
  nameIn5 = name,
): Call<Request, Response> {
  return { names: { 5: nameIn5, 6: name }, request, response };
}

/** The provider's calls, with their names in protocols 6 and 5. */
export const calls = {
  schemas: call(wire.EmptySchema, SchemasResponseSchema, "GetProviderSchema", "GetSchema"),
  identities: call(wire.EmptySchema, IdentitiesResponseSchema, "GetResourceIdentitySchemas"),
  validateConfig: call(
    wire.ValidateConfigRequestSchema,
    wire.ValidateConfigResponseSchema,
    "ValidateProviderConfig",
    "PrepareProviderConfig",
  ),
  configure: call(
    wire.ConfigureRequestSchema,
    wire.FindingsSchema,
    "ConfigureProvider",
    "Configure",
  ),
  validateResource: call(
    wire.ValidateRequestSchema,
    wire.FindingsSchema,
    "ValidateResourceConfig",
    "ValidateResourceTypeConfig",
  ),
  validateData: call(
    wire.ValidateRequestSchema,
    wire.FindingsSchema,
    "ValidateDataResourceConfig",
    "ValidateDataSourceConfig",
  ),
  upgrade: call(wire.UpgradeRequestSchema, wire.ValueResponseSchema, "UpgradeResourceState"),
  upgradeIdentity: call(
    wire.UpgradeRequestSchema,
    wire.UpgradeIdentityResponseSchema,
    "UpgradeResourceIdentity",
  ),
  move: call(wire.MoveRequestSchema, wire.MoveResponseSchema, "MoveResourceState"),
  read: call(wire.ReadRequestSchema, wire.ReadResponseSchema, "ReadResource"),
  plan: call(wire.PlanRequestSchema, wire.PlanResponseSchema, "PlanResourceChange"),
  apply: call(wire.ApplyRequestSchema, wire.ApplyResponseSchema, "ApplyResourceChange"),
  import: call(wire.ImportRequestSchema, wire.ImportResponseSchema, "ImportResourceState"),
  readData: call(wire.ReadDataRequestSchema, wire.ValueResponseSchema, "ReadDataSource"),
  callFunction: call(wire.FunctionRequestSchema, wire.FunctionResponseSchema, "CallFunction"),
  validateEphemeral: call(
    wire.ValidateRequestSchema,
    wire.FindingsSchema,
    "ValidateEphemeralResourceConfig",
  ),
  open: call(wire.ValidateRequestSchema, wire.OpenResponseSchema, "OpenEphemeralResource"),
  renew: call(wire.LeaseRequestSchema, wire.RenewResponseSchema, "RenewEphemeralResource"),
  close: call(wire.LeaseRequestSchema, wire.FindingsSchema, "CloseEphemeralResource"),
  validateList: call(
    wire.ValidateListRequestSchema,
    wire.FindingsSchema,
    "ValidateListResourceConfig",
  ),
  list: call(wire.ListRequestSchema, wire.ListEventSchema, "ListResource"),
  stop: call(wire.EmptySchema, wire.EmptySchema, "StopProvider", "Stop"),
};

export const CLIENT_FEATURES = { writeOnly: true };

export const NULL = { msgpack: Uint8Array.of(0xc0) };
