/** About one byte on the console, and far less than one bounce. */
const NARROWEST_US = 100;
/** How far past the edges things are drawn, so that their ends are out of sight. */
const OVERHANG_PX = 20;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** The index of the first item that is not before `us`, in a list that is in the order of time. */
export function indexAt<Item>(items: Item[], us: number, timeOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle] as Item) < us) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function durationText(us: number): string {
  if (us < 1000) return `${Math.round(us)} µs`;
  return us < 10e6 ? `${(us / 1e3).toFixed(3)} ms` : `${(us / 1e6).toFixed(4)} s`;
}

export const timeText = (us: number, decimals = 6): string => `${(us / 1e6).toFixed(decimals)} s`;

/** The stretch of a run that is on show, and where its times fall in pixels. */
export class View {
  fromUs = 0;
  spanUs = 0;
  width = 1;
  readonly #run: { fromUs: number; toUs: number };

  constructor(run: { fromUs: number; toUs: number }) {
    this.#run = run;
    this.showAll();
  }

  get toUs(): number {
    return this.fromUs + this.spanUs;
  }

  get runEndUs(): number {
    return this.#run.toUs;
  }

  get centreUs(): number {
    return this.fromUs + this.spanUs / 2;
  }

  x(us: number): number {
    const x = ((us - this.fromUs) / this.spanUs) * this.width;
    return Math.round(clamp(x, -OVERHANG_PX, this.width + OVERHANG_PX));
  }

  usAt(x: number): number {
    return this.fromUs + (x / this.width) * this.spanUs;
  }

  overlaps(fromUs: number, toUs = fromUs): boolean {
    return fromUs <= this.toUs && toUs >= this.fromUs;
  }

  /** Shows a stretch, with a share of its length to spare on each side. */
  show(fromUs: number, toUs: number, spare = 0): void {
    this.spanUs = Math.max((toUs - fromUs) * (1 + 2 * spare), NARROWEST_US);
    this.fromUs = (fromUs + toUs - this.spanUs) / 2;
  }

  showAll(): void {
    this.show(this.#run.fromUs, this.#run.toUs, 0.01);
  }

  centreOn(us: number): void {
    this.fromUs = clamp(us, this.#run.fromUs, this.#run.toUs) - this.spanUs / 2;
  }

  /** Multiplies the span, and keeps `anchorUs` where it is on the screen. */
  zoom(factor: number, anchorUs: number): void {
    const spanUs = Math.max(this.spanUs * factor, NARROWEST_US);
    if (factor > 1 && spanUs >= this.#run.toUs - this.#run.fromUs) return this.showAll();
    this.fromUs = anchorUs - ((anchorUs - this.fromUs) * spanUs) / this.spanUs;
    this.spanUs = spanUs;
  }

  /** Round times, at least `apartPx` from each other. */
  ticks(apartPx: number): { us: number; text: string }[] {
    const leastUs = (this.spanUs * apartPx) / this.width;
    const power = 10 ** Math.floor(Math.log10(leastUs));
    const stepUs = power * ([1, 2, 5].find((step) => step * power >= leastUs) ?? 10);
    const decimals = clamp(6 - Math.floor(Math.log10(stepUs)), 0, 6);
    const first = Math.ceil(this.fromUs / stepUs);
    return Array.from({ length: Math.floor(this.toUs / stepUs) - first + 1 }, (_, index) => {
      const us = (first + index) * stepUs;
      return { us, text: timeText(us, decimals) };
    });
  }
}
