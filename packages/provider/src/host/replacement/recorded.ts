import { equals, getOwn, isInternalKey, type Properties } from "@corbel/values";

/** A real object, as the engine records it. */
export interface Recorded {
  readonly id: string;
  readonly inputs: Properties;
  readonly state: Properties;
}

/** The names under which two records differ. An input counts where no output stands for it. */
export function differences(one: Recorded, other: Recorded): string[] {
  const view = ({ id, inputs, state }: Recorded): Properties => ({ ...inputs, ...state, id });
  const [left, right] = [view(one), view(other)];
  return Object.keys({ ...left, ...right }).filter(
    (key) =>
      !isInternalKey(key) &&
      !equals(getOwn(left, key) ?? null, getOwn(right, key) ?? null, { ignoreMarks: true }),
  );
}
