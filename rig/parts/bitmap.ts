/** One bit for each pixel, in base64. A byte is a column of eight, its lowest bit at the top. */
export interface Bitmap {
  width: number;
  height: number;
  bits: string;
}

/** Whether a pixel is lit. (0, 0) is the top left, and what lies outside is dark. */
export function pixelsOf({ width, height, bits }: Bitmap): (x: number, y: number) => boolean {
  let bytes: string | undefined;
  return (x, y) =>
    x >= 0 &&
    x < width &&
    y >= 0 &&
    y < height &&
    ((bytes ??= atob(bits)).charCodeAt((y >> 3) * width + x) & (1 << (y & 7))) !== 0;
}

/** Each as its x and y. */
export function litPixels({ width, bits }: Bitmap): [number, number][] {
  const [bytes, lit] = [atob(bits), [] as [number, number][]];
  for (let at = 0; at < bytes.length; at++) {
    for (let byte = bytes.charCodeAt(at), bit = 0; byte > 0; byte >>= 1, bit++)
      if (byte & 1) lit.push([at % width, Math.floor(at / width) * 8 + bit]);
  }
  return lit;
}
