// Pulumi's List: a stream of ids, in pages if the client asks for them.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { containsUnknown } from "@corbel/values";
import type { ListCall, ListReplySchema } from "../gen/host_pb.ts";
import type { Session } from "./session.ts";
import { decode } from "./wire.ts";

type Reply = MessageInitShape<typeof ListReplySchema>;

/** The replies to one List call. The provider is asked for an object only when there is room for it. */
export function listReplies(session: Session, call: ListCall): AsyncIterable<Reply> {
  const { readable, writable } = new TransformStream<Reply, Reply>();
  const writer = writable.getWriter();
  sendPage(session, call, (reply) => writer.write(reply))
    .then(() => writer.close())
    .catch((error) => writer.abort(error));
  return readable;
}

/** A continuation is the count of objects sent so far, so it needs nothing kept between calls. */
async function sendPage(
  session: Session,
  { token, limit, pageSize, continuation, ...call }: ListCall,
  send: (reply: Reply) => Promise<void>,
): Promise<void> {
  const query = decode(call.query);
  if (containsUnknown(query)) return send({ computed: {} });
  if (!/^\d*$/.test(continuation))
    throw new Error("The continuation token is not one of this provider's.");
  const start = Number(continuation);
  const end = pageSize > 0 ? start + Number(pageSize) : Infinity;
  const last = limit > 0 ? Number(limit) : Infinity;
  let count = 0;
  await session.list({ token, query, ...(limit > 0 && { limit: last }) }, async (found) => {
    if (count === end) {
      await send({ continuation: { text: String(end) } });
      return false;
    }
    if (count++ >= start) await send({ found });
    return count < last;
  });
}
