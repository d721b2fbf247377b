import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

export const readGrades = (dir: string): Record<string, string>[] =>
  parse(readFileSync(join(dir, 'grades.csv')), { bom: true, columns: true });
