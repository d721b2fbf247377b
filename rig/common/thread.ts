// The one channel between the rig's threads: questions, each with news on the way and one answer.
import { InputError, messageOf, RigError } from './errors.ts';
import { host, type Link, type ThreadLimits } from './host.ts';
import { Mailbox } from './mailbox.ts';

type ToThread = { question: unknown } | { remark: unknown };
type FromThread =
  | { news: unknown }
  | { failure: string; isBadInput: boolean }
  /** With `isBlocked`, the next question goes by the mailbox, whose memory comes the first time. */
  | { answer: unknown; isBlocked?: boolean; memory?: SharedArrayBuffer };

/** A thread has ended by itself. `how` follows its name in a sentence. */
export class ThreadLost extends RigError {
  readonly how: string;

  constructor(title: string, how: string) {
    super(`${title} ${how}.`);
    this.how = how;
  }
}

/** It keeps the program alive only while an answer is awaited. */
export class Thread<Question, Answer, News = never> {
  readonly #link: Link;
  #queue: Promise<unknown> = Promise.resolve();
  #asked?: { resolve(answer: Answer): void; reject(error: unknown): void; hear?(news: News): void };
  #mailbox?: Mailbox;
  #isBlocked = false;
  #lost?: { error: unknown };

  /** `title` starts a sentence: `The compiler`. */
  constructor(title: string, script: URL, limits: ThreadLimits = {}, start = host.startThread) {
    this.#link = start(script, limits, {
      onMessage: (message) => this.#take(message as FromThread),
      onEnd: (how) => this.end(new ThreadLost(title, how.replace(/\.$/, ''))),
    });
    this.#link.hold(false);
  }

  get isLost(): boolean {
    return this.#lost !== undefined;
  }

  /** Puts the question once those before it have been answered. */
  ask(question: Question, hear?: (news: News) => void): Promise<Answer> {
    const put = (): Promise<Answer> =>
      new Promise((resolve, reject) => {
        if (this.#lost) throw this.#lost.error;
        if (this.#isBlocked) this.#mailbox?.put(question);
        else this.#link.post({ question } satisfies ToThread);
        this.#asked = { resolve, reject, hear };
        this.#link.hold(true);
      });
    const answer = this.#queue.then(put, put);
    this.#queue = answer;
    return answer;
  }

  /** Adds a word to the question that is being answered. */
  tell(remark: unknown): void {
    this.#link.post({ remark } satisfies ToThread);
  }

  /** Every question, now and from now on, is rejected with this. */
  end(error: unknown = new RigError('The thread was closed.')): void {
    this.#lost ??= { error };
    this.#link.end();
    this.#asked?.reject(this.#lost.error);
  }

  #take(message: FromThread): void {
    const asked = this.#asked;
    if ('news' in message) return asked?.hear?.(message.news as News);
    this.#asked = undefined;
    this.#link.hold(false);
    this.#isBlocked = 'answer' in message && message.isBlocked === true;
    if ('failure' in message)
      return asked?.reject(new (message.isBadInput ? InputError : RigError)(message.failure));
    if (message.memory) this.#mailbox = new Mailbox(message.memory);
    asked?.resolve(message.answer as Answer);
  }
}

const post = (message: FromThread, onSent?: () => void): void => host.parent.post(message, onSent);

export const report = (news: unknown): void => post({ news });

let mailbox: Mailbox | undefined;

/** Answers, and blocks until the next question, for code that cannot go back to the event loop. */
export function exchange<Question>(answer: unknown): Question {
  const memory = mailbox ? undefined : (mailbox = new Mailbox()).memory;
  post({ answer, isBlocked: true, memory });
  return mailbox?.take() as Question;
}

/** What a thread's own script calls. `onIdle` comes once an answer has left. */
export function serve<Question, Remark>(
  answerTo: (question: Question) => unknown,
  { onRemark, onIdle }: { onRemark?(remark: Remark): void; onIdle?(): void } = {},
): void {
  host.parent.listen(async (given) => {
    const message = given as ToThread;
    if ('remark' in message) return onRemark?.(message.remark as Remark);
    try {
      post({ answer: await answerTo(message.question as Question) }, onIdle);
    } catch (error) {
      post({ failure: messageOf(error), isBadInput: error instanceof InputError });
    }
  });
}
