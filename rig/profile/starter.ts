import { Document, isMap, isScalar, visit, type YAMLMap } from 'yaml';
import { profileJsonSchema } from './json-schema.ts';
import type { Profile } from './profile.ts';

export const SCHEMA_FILE = 'profile.schema.json';

interface Described {
  description?: string;
  properties?: Record<string, Described>;
  anyOf?: Described[];
}

function describe(map: YAMLMap, schema: Described, isTop: boolean): void {
  for (const { key, value } of map.items) {
    const field = isScalar(key) ? schema.properties?.[String(key.value)] : undefined;
    if (!field || !isScalar(key)) continue;
    key.spaceBefore = isTop && key !== map.items[0]?.key;
    if (field.description) key.commentBefore = ` ${field.description}`;
    if (isMap(value)) describe(value, field.anyOf?.[0] ?? field, false);
  }
}

/** A profile that extends `base` and spells out its fields, each with a comment, to be changed. */
export function starterProfile(base: Profile, name: string): string {
  const fields = { ...base.document, name, title: undefined, sketch: undefined, specs: undefined };
  const document = new Document({ extends: base.source, ...fields });
  describe(document.contents as YAMLMap, profileJsonSchema() as Described, true);
  visit(document, {
    Map: (position, map) =>
      void (map.flow = typeof position === 'number' || map.items.length === 0),
  });
  document.commentBefore = [
    ` yaml-language-server: $schema=./${SCHEMA_FILE}`,
    ' Change what differs in your game. A field that you delete keeps the value of the profile that',
    ' this one extends; set it to null to remove that line or rule from the game.',
  ].join('\n');
  return document.toString({ lineWidth: 100 });
}
