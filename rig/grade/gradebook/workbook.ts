import { stringify } from 'csv-stringify/sync';
import readXlsxFile from 'read-excel-file/node';
import type { Item } from '../../upload/item.ts';
import { MEGABYTE } from '../../upload/limits.ts';
import { openZip } from '../../upload/zip.ts';

const LARGEST_UNPACKED_BYTES = 50 * MEGABYTE;
const MOST_PARTS = 10_000;

async function bytesIn(item: Item): Promise<number> {
  if (item.kind !== 'folder') return item.kind === 'file' ? item.bytes : 0;
  const sizes = await Promise.all((await item.list()).map(bytesIn));
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Excel stores 9.1 as 9.0999999999999996, and shows 15 digits. */
const asShown = (stored: string): string => String(Number(Number(stored).toPrecision(15)));

/** Each sheet of an .xlsx file as CSV, which is also the form that an LMS imports. */
export async function sheetsOf(bytes: Buffer): Promise<{ name: string; csv: Buffer }[]> {
  const read = async (): Promise<Buffer> => bytes;
  const zip = await openZip({ kind: 'file', name: 'It', bytes: bytes.length, read }, MOST_PARTS);
  const unpacked = await bytesIn(zip.root).finally(zip.close);
  if (unpacked > LARGEST_UNPACKED_BYTES)
    throw new Error(`it unpacks to over ${LARGEST_UNPACKED_BYTES / MEGABYTE} MB`);
  const sheets = await readXlsxFile(bytes, { trim: false, parseNumber: asShown });
  const cast = { date: (date: Date) => date.toISOString(), boolean: String };
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    csv: Buffer.from(stringify(data, { bom: true, cast })),
  }));
}
