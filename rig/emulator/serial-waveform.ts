const BITS_PER_BYTE = 10;

export interface Edge {
  us: number;
  high: boolean;
}

/** The edges of bytes sent back to back in 8N1, on a line that idles high. */
export function serialEdges(bytes: Iterable<number>, startUs: number, baud: number): Edge[] {
  const edges: Edge[] = [];
  let [bitCount, level] = [0, true];
  for (const byte of bytes) {
    const frame = 0x200 | (byte << 1);
    for (let bit = 0; bit < BITS_PER_BYTE; bit++, bitCount++) {
      const high = ((frame >> bit) & 1) === 1;
      if (high !== level) edges.push({ us: startUs + (bitCount * 1e6) / baud, high });
      level = high;
    }
  }
  return edges;
}
