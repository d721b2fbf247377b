import {
  type Aim,
  type Attempt,
  type Chance,
  requestedTurns,
  type Terms,
  type TurnRequest,
  type Wants,
} from './turns.ts';

export interface Want {
  request: TurnRequest;
  aim: Aim;
  kind: keyof Wants;
}

/** An attempt, with the request that it serves. The plain right answer serves none. */
export interface Choice extends Attempt {
  request?: TurnRequest;
}

const covers = (played: Aim, wanted: Aim): boolean =>
  Object.entries(wanted).every(([field, value]) => played[field as keyof Aim] === value);

export function meets({ request, aims = [{}] }: Choice, want: Want): boolean {
  return request === want.request && aims.some((aim) => covers(aim, want.aim));
}

/** Everything that could be done with this turn, in the order of preference. */
export function choicesFor(chance: Chance, late: boolean): Choice[] {
  return requestedTurns().flatMap((request) =>
    [...request.attempts(chance)].map(({ aims = [{}], ...attempt }) => ({
      ...attempt,
      aims: aims.map((aim) => ({ ...aim, late })),
      request: request.serves ?? request,
    })),
  );
}

/** What the specs want to have been tried, and what has been. */
export class Agenda {
  readonly #played: Choice[] = [];
  #cached?: { key: string; pending: Want[] };

  /** Returns whether that met a want. */
  tick(choice: Choice): boolean {
    const isNews = this.#cached?.pending.some((want) => meets(choice, want)) ?? false;
    if (choice.request) this.#played.push(choice);
    return isNews;
  }

  pending(terms: Terms, search: Chance['search']): Want[] {
    const key = `${this.#played.length} ${terms.shown.length} ${search.done}`;
    if (this.#cached?.key === key) return this.#cached.pending;
    const wants = requestedTurns().flatMap((request) =>
      Object.entries(request.wants?.(terms) ?? {}).flatMap(([kind, aims = []]) =>
        (aims as Aim[]).map((aim) => ({ request, aim, kind: kind as keyof Wants })),
      ),
    );
    const isMet = (want: Want): boolean =>
      want.request.isDone?.(search) ?? this.#played.some((choice) => meets(choice, want));
    this.#cached = { key, pending: wants.filter((want) => !isMet(want)) };
    return this.#cached.pending;
  }
}
