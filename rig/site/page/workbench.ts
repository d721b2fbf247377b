// What a student does on the page: open, check, mend, play and replay.
import { InputError, messageOf } from '../../common/errors.ts';
import type { Place, Result } from '../../judge/result.ts';
import { byId } from '../../report/page/dom.ts';
import type { LiveFrame } from '../messages.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { isBlank, isSameWork, type Work } from '../work.ts';
import { BoardView } from './board-view.ts';
import { onPress } from './controls.ts';
import { Desk, isUntouched } from './desk.ts';
import { exportedIn, HOW_TO_EXPORT, noticeOn } from './exported.ts';
import { chooser, takeDrops } from './files.ts';
import type { Given } from './intake.ts';
import { Replay } from './replay.ts';
import { Results } from './results.ts';
import { RigWorker, Stopped } from './rig-worker.ts';
import {
  hideReport,
  showNotice,
  showProblem,
  showReport,
  showStatus,
  showVerdict,
} from './verdict.ts';
import { outcomeText } from './version-list.ts';
import { type Version, versionOf } from './versions.ts';

const IDLE = 'Press Play to run your sketch on this board.';
const HAS_BUTTONS = MANIFEST.lab.signals.some(({ kind }) => kind === 'button');
const RUNNING = `Your sketch is running.${HAS_BUTTONS ? ' Hold a button, or the key with its number.' : ''}`;
const UNCHECKED = 'Press Check to test your sketch.';

const outcomeOf = ({ verdict, mark }: Result): NonNullable<Version['outcome']> => ({
  verdict,
  mark: mark?.mark,
  outOf: mark?.outOf,
});

export class Workbench {
  readonly #rig = new RigWorker();
  readonly #board = new BoardView(MANIFEST.lab);
  readonly #desk = new Desk(() => this.#edited());
  readonly #editor = this.#desk.editor;
  readonly #results = new Results(this.#editor, {
    reveal: (place) => this.#editor.reveal(place),
    replay: (place, caption) => this.#showReplay(place, caption),
    write: (files) => this.#desk.write(files),
  });
  #replay?: Replay;
  /** The work that is being checked. */
  #checking?: Work;
  /** In place of the editor's, where the page takes a compiled sketch. */
  #exported?: Work;

  async start(): Promise<void> {
    byId('workbench').hidden = false;
    await this.#desk.start();
    await this.#greet(this.#editor.work);
    this.#rest();
    onPress(byId('check'), () => this.#check());
    onPress(byId('play'), () => this.#play());
    for (const id of ['stop', 'switch-off']) onPress(byId(id), () => this.#rest());
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      void this.#check();
    };
    addEventListener('keydown', onKey, { capture: true });
    byId('choosers').append(
      chooser('Choose files', 'multiple', this.take),
      chooser('Choose a folder', 'webkitdirectory', this.take),
    );
  }

  readonly take = async (given: Promise<Given[]>): Promise<void> => {
    if (await (MANIFEST.lab.takesBinary ? this.#takeExported(given) : this.#desk.take(given)))
      await this.#check('Dropped');
  };

  get #present(): Work {
    return this.#exported ?? this.#editor.work;
  }

  async #takeExported(given: Promise<Given[]>): Promise<boolean> {
    try {
      this.#exported = await exportedIn(await given);
      showNotice(noticeOn(this.#exported));
      return true;
    } catch (error) {
      showProblem(messageOf(error));
      return false;
    }
  }

  async #greet(work: Work): Promise<void> {
    if (MANIFEST.lab.takesBinary) return showStatus('Ready. Give the page your compiled sketch.');
    if (isBlank(work)) return showStatus('Ready. Give the page your sketch, or write it here.');
    if (isUntouched(work)) return showStatus('Ready. Start from this sketch, or give your own.');
    const [kept] = await Promise.allSettled([versionOf(work)]);
    const outcome = kept.status === 'fulfilled' && kept.value?.outcome;
    const last = outcome ? ` Its last check gave ${outcomeText(outcome)}.` : '';
    showStatus(`Your sketch is here, as you left it.${last}`);
  }

  #edited(): void {
    this.#results.follow();
    this.#showStanding();
  }

  /** A verdict stands only beside the text that it was given for. */
  #showStanding(): void {
    const { last } = this.#results;
    if (this.#checking) return;
    if (!last) return showStatus(UNCHECKED);
    if (isSameWork(last.work, this.#present)) return showVerdict(last.checked.result);
    const gave = outcomeText(outcomeOf(last.checked.result));
    showStatus(`You have edited the sketch since its last check, which gave ${gave}.`);
  }

  /** Shows or hides a button that stops something. The keyboard's place is not lost with it. */
  #offer(id: 'stop' | 'switch-off', isOffered: boolean): void {
    if (!isOffered && document.activeElement === byId(id))
      byId(id === 'stop' ? 'check' : 'play').focus();
    byId(id).hidden = !isOffered;
  }

  /** Ends whatever is going on. */
  #rest(caption = IDLE): void {
    if (this.#checking) showStatus('Stopped.');
    this.#checking = undefined;
    this.#rig.stop();
    this.#replay?.end();
    this.#replay = undefined;
    this.#results.showDeed();
    byId('deed').hidden = true;
    this.#board.reset(caption);
    byId('check').hidden = false;
    byId('play').textContent = 'Play';
    this.#offer('stop', false);
    this.#offer('switch-off', false);
  }

  #work(): Work {
    if (MANIFEST.lab.takesBinary && !this.#exported)
      throw new InputError(`There is no sketch yet. ${HOW_TO_EXPORT}`);
    if (!isBlank(this.#present)) return this.#present;
    throw new InputError('There is no sketch yet. Choose one, or paste it.');
  }

  async #check(occasion = 'Checked'): Promise<void> {
    if (this.#checking && isSameWork(this.#checking, this.#present)) return;
    this.#rest();
    showProblem('');
    hideReport();
    showStatus('Checking your sketch…');
    this.#offer('stop', true);
    try {
      const work = (this.#checking = this.#work());
      if (!this.#exported) void this.#desk.keepVersion(work, occasion);
      const checked = await this.#rig.ask('check', work, ({ verdict, summary }) =>
        showStatus(`${verdict.toUpperCase()}: ${summary} Looking for the line…`),
      );
      if (!this.#exported) void this.#desk.keepVersion(work, occasion, outcomeOf(checked.result));
      this.#rest();
      if (!this.#results.last) document.getElementById('assignment')?.removeAttribute('open');
      this.#results.showCheck(checked, work);
      this.#showStanding();
      showReport(checked, (frame) => takeDrops(frame, this.take));
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#rest();
      this.#results.clear();
      if (error instanceof InputError) {
        showStatus('Nothing was checked.');
        showProblem(error.message);
      } else showVerdict({ verdict: 'error', summary: messageOf(error) });
    }
  }

  async #play(): Promise<void> {
    this.#rest('Building your sketch…');
    byId('play').textContent = 'Restart';
    this.#offer('switch-off', true);
    byId('board').scrollIntoView({ block: 'nearest' });
    let isRunning = false;
    const show = (work: Work, { us, outputs, lines, remark }: LiveFrame): void => {
      if (!isRunning) {
        this.#board.reset(RUNNING, (touch) => this.#rig.tell({ touch }));
        this.#results.showBuild([], work);
        if (!this.#results.last) hideReport();
        this.#showStanding();
      }
      isRunning = true;
      this.#board.setClock(us);
      for (const [signal, value] of Object.entries(outputs)) this.#board.set(signal, value);
      this.#board.addLines(lines);
      if (remark) this.#board.setCaption(remark);
    };
    try {
      const work = this.#work();
      const errors = await this.#rig.ask('play', work, (frame) => show(work, frame));
      this.#rest('The sketch does not build for this board. Press Check to see why.');
      if (errors?.length) this.#results.showBuild(errors, work);
    } catch (error) {
      if (!(error instanceof Stopped)) this.#rest(messageOf(error));
    }
  }

  #showReplay(place: Place, caption: string): void {
    const { signals, deeds = [] } = this.#results.last?.checked ?? {};
    if (!signals) return;
    this.#rest(`Replay: ${caption}`);
    byId('deed').hidden = deeds.length === 0;
    this.#replay = new Replay(this.#board, signals, place, (us, fromUs) =>
      this.#results.showDeed(deeds.findLast((deed) => deed.us <= us && deed.us >= fromUs)),
    );
    byId('pause').focus({ preventScroll: true });
    byId('board').scrollIntoView({ block: 'nearest' });
  }
}
