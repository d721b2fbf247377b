/** A check with one measurement for each value, all within the same limits. */
export function check(id, status, values = [], limits = { min: 393, max: 407 }, error = 0.1) {
  const measurements = values.map((value) => ({ value, error, limits }));
  return { id, status, message: `${id} gave ${status}.`, measurements };
}

export function result(verdict, ...checks) {
  return { format: 1, verdict, summary: `It was ${verdict}.`, profile: { name: 'simon' }, checks };
}
