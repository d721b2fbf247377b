import type { Aim, Attempt, TurnKind, Wants } from './turns.ts';

export interface Want {
  of: TurnKind;
  aim: Aim;
  kind: keyof Wants;
}

/** An attempt, with the kind of turn that it serves. The plain right answer serves none. */
export interface TurnChoice extends Attempt {
  serves?: TurnKind;
}

function covers(played: Aim, wanted: Aim): boolean {
  for (const field in wanted)
    if (played[field as keyof Aim] !== wanted[field as keyof Aim]) return false;
  return true;
}

export function meets({ serves, aims = [{}] }: TurnChoice, want: Want): boolean {
  return serves === want.of && aims.some((aim) => covers(aim, want.aim));
}

/** What the checks need to have been tried, and what has been. */
export class WantList {
  readonly #repertoire: TurnKind[];
  readonly #played: TurnChoice[] = [];
  #cached?: { key: string; pending: Want[] };

  constructor(repertoire: TurnKind[]) {
    this.#repertoire = repertoire;
  }

  /** Everything that could be done with this sequence, in the order of preference. */
  choicesFor(sequence: number[], late: boolean): TurnChoice[] {
    return this.#repertoire.flatMap((kind) =>
      Array.from(kind.attempts(sequence), (attempt) => {
        const aims = (attempt.aims ?? [{}]).map((aim) => Object.assign({ late }, aim));
        return Object.assign(attempt, { aims, serves: kind.serves ?? kind });
      }),
    );
  }

  /** Returns whether that met a want. */
  tick(choice: TurnChoice): boolean {
    const isNews = this.#cached?.pending.some((want) => meets(choice, want)) ?? false;
    if (choice.serves) this.#played.push(choice);
    return isNews;
  }

  pending(shown: number[]): Want[] {
    const done = this.#repertoire.map((kind) => kind.isDone?.());
    const key = `${this.#played.length} ${shown.length} ${done.join()}`;
    if (this.#cached?.key === key) return this.#cached.pending;
    const wants = this.#repertoire.flatMap((of) =>
      Object.entries(of.wants?.(shown) ?? {}).flatMap(([kind, aims = []]) =>
        (aims as Aim[]).map((aim) => ({ of, aim, kind: kind as keyof Wants })),
      ),
    );
    const isMet = (want: Want): boolean =>
      want.of.isDone?.() ?? this.#played.some((choice) => meets(choice, want));
    this.#cached = { key, pending: wants.filter((want) => !isMet(want)) };
    return this.#cached.pending;
  }
}
