/**
 * The fields that the person changed, or null if there are none. Only these are sent, so that a
 * save cannot undo what somebody else changed meanwhile.
 */
export function edited<Form extends object>(now: Form, before: Form): Partial<Form> | null {
  const fields = Object.entries(now).filter(([name, it]) => it !== before[name as keyof Form]);
  return fields.length > 0 ? (Object.fromEntries(fields) as Partial<Form>) : null;
}
