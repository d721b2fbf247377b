/** One number of an input that a person can turn. `key` is its name, where the value has several. */
export interface Dial {
  key?: string;
  unit: string;
  least: number;
  most: number;
  /** What a slider moves by, and what a key does. */
  step: number;
  stride: number;
}

export const readDial = ({ key }: Dial, value: unknown): number =>
  Number(key === undefined ? value : (value as Record<string, number>)[key]);

/** The input's whole value, with the dial as near to `wanted` as it goes. */
export function turnDial({ key, least, most }: Dial, value: unknown, wanted: number): unknown {
  const figure = Math.min(Math.max(wanted, least), most);
  return key === undefined ? figure : { ...(value as object), [key]: figure };
}
