type Attributes = Record<string, string | number>;

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The report has no #${id}.`);
  return found;
}

function filled<Made extends Element>(
  made: Made,
  attributes: Attributes,
  children: (Node | string)[],
): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function element(
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export const path = (className: string, d: string): SVGElement =>
  svg('path', { class: className, d });

export const label = (className: string, x: number, y: number, text: string): SVGElement =>
  svg('text', { class: className, x, y }, text);

/** The outline of a rectangle, as path data. */
export const box = (left: number, right: number, top: number, height: number): string =>
  `M${left} ${top}H${right}v${height}H${left}z`;

export const cross = (x: number, y: number, arm: number): string =>
  `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;

export const dot = (x: number, y: number): string => `M${x} ${y}h0`;

/** Path data with each shape once, since a long run puts hundreds on the same pixel. */
export const distinct = (shapes: string[]): string => [...new Set(shapes)].join('');
