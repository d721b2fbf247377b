import type { SourcePlace } from '../../program.ts';
import { type CodeMap, type Origin, ROLE } from '../binary/code-map.ts';

/** The roles that say what the program is busy with. Other code works for whichever ran last. */
const TASKS = ROLE.own | ROLE.library | ROLE.delay | ROLE.countdown | ROLE.serial | ROLE.pass;
const AUTHORS = ROLE.own | ROLE.library;
const DEEPEST_HANDLERS = 16;

/**
 * Where the program last was in code that tells something. The optimiser turns calls into jumps, so
 * the stack would often not hold the line that called.
 */
export class Trail {
  /** Of the last instruction that had a task. */
  role = 0;
  /** The roles of all that has run outside handlers, until someone clears them. */
  roles = 0;
  /** The last instruction of the student's, or 0. */
  ownPc = 0;
  readonly #code: CodeMap;
  /** The last of the student's or of a library's. */
  #authorPc = 0;
  readonly #interrupted: number[] = [];

  constructor(code: CodeMap) {
    this.#code = code;
  }

  get handlers(): number {
    return this.#interrupted.length / 4;
  }

  /** The instructor's library that the program is in, or that called the core. */
  get library(): string | undefined {
    return this.originAt(this.#authorPc).library;
  }

  originAt(pc: number): Origin {
    return this.#code.origins[this.#code.originAt[pc] ?? 0] as Origin;
  }

  place(): SourcePlace {
    return this.originAt(this.ownPc).places.at(-1) ?? {};
  }

  at(pc: number, role: number): void {
    if (role & ROLE.own) this.ownPc = pc;
    if (role & AUTHORS) this.#authorPc = pc;
    if (role & TASKS) this.role = role;
    this.roles |= role;
  }

  interrupted(): void {
    // A scheduler may leave a handler by a plain return.
    if (this.handlers === DEEPEST_HANDLERS) this.#interrupted.length = 0;
    this.#interrupted.push(this.ownPc, this.#authorPc, this.role, this.roles);
    this.ownPc = this.#authorPc = this.role = 0;
  }

  returned(): void {
    const saved = this.#interrupted;
    this.roles = saved.pop() ?? 0;
    this.role = saved.pop() ?? 0;
    this.#authorPc = saved.pop() ?? 0;
    this.ownPc = saved.pop() ?? 0;
  }
}
