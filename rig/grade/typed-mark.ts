/** `85` or `72.5`, also with a decimal comma. */
export const parseMark = (text: string): number | undefined =>
  /^\d+([.,]\d\d?)?$/.test(text) ? Number(text.replace(',', '.')) : undefined;
