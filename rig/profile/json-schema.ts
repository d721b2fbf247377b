import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** A file that extends another may leave any field out, or set it to null to remove it. */
function loosened(schema: Schema): Schema {
  if (!schema.properties) return schema;
  const properties = Object.entries(schema.properties as Record<string, Schema>).map(
    ([name, field]) => {
      const { description, ...rest } = loosened(field);
      return [name, { description, anyOf: [rest, { type: 'null' }] }];
    },
  );
  return { ...schema, properties: Object.fromEntries(properties), required: undefined };
}

/** The JSON Schema of a profile file, for editors. */
export function profileJsonSchema(fields: z.ZodType): Schema {
  const schema = loosened(z.toJSONSchema(fields, { io: 'input', target: 'draft-7' }));
  const parent = {
    description: 'The built-in profile, or the file, that this one changes',
    type: 'string',
  } as const;
  return {
    title: 'simon-rig profile',
    ...schema,
    properties: { extends: parent, ...schema.properties },
  };
}
