import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { Code, clipMessage, StatusError } from "@corbel/grpc";
import { encodeProperties, type Features } from "@corbel/marshal";
import { isInternalKey, type Properties } from "@corbel/values";
import * as pb from "../gen/host_pb.ts";
import { asHostError, messageOf, type PartialState } from "./errors.ts";
import { encodeMessage } from "./protobuf.ts";
import { failureList } from "./wire.ts";

// A status travels in headers, of which many gRPC clients take only 8 KiB. Details repeat the
// message up to twice, in base64, so a message that has them gets a smaller share.
const MAX_MESSAGE_BYTES = 7000;
const MAX_REPEATED_MESSAGE_BYTES = 1500;
const MAX_NOTE_BYTES = 500;

/** Only a list of failures or a half-made resource takes more, from a client that has the room. */
const MAX_RECORD_BYTES = 10 * 2 ** 20;

/** The detail's type name, and the tags and lengths of its fields. */
const ENVELOPE_BYTES = 128;
const FAILURE_ENVELOPE_BYTES = 16;

const SEE_LOG = "The whole error is logged separately.";

/** How a failed call is answered. */
interface Answer {
  readonly status: StatusError;
  /** The whole text, to be logged, if the status has only a part of it. */
  readonly unabridged: string | undefined;
}

/**
 * The gRPC status for an error, with the detail that the engine acts on, in `maxBytes` of headers.
 * Unless the engine `listsFailures` from the detail, it shows the message alone.
 */
export function statusOf(
  error: unknown,
  features: Features,
  maxBytes: number,
  { listsFailures = false } = {},
): Answer {
  try {
    return answerTo(error, features, maxBytes, listsFailures);
  } catch (unfit) {
    // An error's detail may itself be unfit to send.
    return plain(Code.unknown, messageOf(unfit));
  }
}

function answerTo(
  error: unknown,
  features: Features,
  maxBytes: number,
  listsFailures: boolean,
): Answer {
  const text = messageOf(error).toWellFormed();
  const known = asHostError(error);
  const room = Math.floor(((maxBytes - MAX_REPEATED_MESSAGE_BYTES) * 3) / 4) - ENVELOPE_BYTES;
  switch (known?.kind) {
    case "unimplemented":
      return plain(Code.unimplemented, text);
    case "invalid-inputs": {
      const all = failureList(known.failures);
      const left = room - MAX_REPEATED_MESSAGE_BYTES;
      const failures = fitFailures(all, Math.min(left, MAX_RECORD_BYTES));
      const paths = [...new Set(all.map(({ property }) => property))].filter(Boolean);
      const said =
        listsFailures && paths.length > 0 ? `Invalid inputs: ${paths.join(", ")}.` : text;
      const fits = all.every(({ reason }, index) => reason === failures[index]?.reason);
      const message = clip(fits ? said : `${said} ${SEE_LOG}`, MAX_REPEATED_MESSAGE_BYTES);
      const isWhole = message === said;
      const schema = pb.InputPropertiesErrorSchema;
      const status = detailed(Code.invalidArgument, message, schema, { failures });
      return { status, unabridged: isWhole ? undefined : text };
    }
    case "missing-config": {
      const message = clip(text, MAX_REPEATED_MESSAGE_BYTES);
      const status = detailed(Code.invalidArgument, message, pb.ConfigureErrorMissingKeysSchema, {
        keys: [...known.keys],
      });
      return { status, unabridged: message === text ? undefined : text };
    }
    case "partial-state":
      return halfMade(text, known.resource, features, room);
    default:
      return plain(Code.unknown, text);
  }
}

function clip(text: string, maxBytes: number): string {
  return clipMessage(text, maxBytes, `… ${SEE_LOG}`);
}

function plain(code: number, text: string): Answer {
  const message = clip(text, MAX_MESSAGE_BYTES);
  return {
    status: new StatusError(code, message),
    unabridged: message === text ? undefined : text,
  };
}

/** The first failures, each with a reason no longer than a message. */
function fitFailures<Failure extends { property: string; reason: string }>(
  failures: readonly Failure[],
  maxBytes: number,
): Failure[] {
  const kept: Failure[] = [];
  let total = 0;
  for (const failure of failures) {
    const reason = clipMessage(failure.reason, MAX_REPEATED_MESSAGE_BYTES);
    total += Buffer.byteLength(failure.property + reason) + FAILURE_ENVELOPE_BYTES;
    if (total > maxBytes) break;
    kept.push({ ...failure, reason });
  }
  return kept;
}

function halfMade(text: string, resource: PartialState, features: Features, room: number): Answer {
  const { id } = resource;
  const message = clip(text, MAX_REPEATED_MESSAGE_BYTES);
  const left = room - 2 * Buffer.byteLength(message) - Buffer.byteLength(id) - MAX_NOTE_BYTES;
  const { state, inputs, omitted } = fitRecord(
    resource,
    features,
    Math.min(left, MAX_RECORD_BYTES),
  );
  const notes = omitted.length > 0 ? [`Too large to record: ${omitted.join(", ")}.`] : [];
  const reasons = [message, ...notes.map((note) => clip(note, MAX_NOTE_BYTES))];
  const status = detailed(Code.unknown, message, pb.ErrorResourceInitFailedSchema, {
    id,
    state: encodeProperties(state, features),
    inputs: encodeProperties(inputs, features),
    reasons,
  });
  const whole = [text, ...notes].join("\n");
  return { status, unabridged: reasons.join("\n") === whole ? undefined : whole };
}

/** Leaves out the largest properties until the rest fit, since a part is better than no record. */
function fitRecord(
  resource: PartialState,
  features: Features,
  maxBytes: number,
): { state: Properties; inputs: Properties; omitted: string[] } {
  const kept = { state: { ...resource.state }, inputs: { ...resource.inputs } };
  const sizes = (["state", "inputs"] as const).flatMap((side) =>
    Object.entries(kept[side]).map(([key, value]) => ({
      side,
      key,
      bytes: encodeProperties({ [key]: value }, features).length,
    })),
  );
  const omitted: string[] = [];
  let total = 0;
  // Bookkeeping goes first: a bridged resource's holds all that its other outputs show.
  const rank = ({ key }: { key: string }): number => (isInternalKey(key) ? 0 : 1);
  for (const { side, key, bytes } of sizes.sort((a, b) => rank(a) - rank(b) || a.bytes - b.bytes)) {
    if (total + bytes <= maxBytes) total += bytes;
    else {
      delete kept[side][key];
      omitted.push(`${side}.${key}`);
    }
  }
  return { ...kept, omitted };
}

function detailed<Schema extends DescMessage>(
  code: number,
  message: string,
  schema: Schema,
  fields: MessageInitShape<Schema>,
): StatusError {
  const details = [
    { typeUrl: `type.googleapis.com/${schema.typeName}`, value: encodeMessage(schema, fields) },
  ];
  // Given details, a Go client reads the code and the message from them.
  const status = encodeMessage(pb.ErrorStatusSchema, { code, message, details });
  return new StatusError(code, message, status);
}
