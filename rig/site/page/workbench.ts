// What a student does on the page: open, check, mend, play and replay.
import { InputError, messageOf } from '../../common/errors.ts';
import type { Place } from '../../judge/result.ts';
import { byId } from '../../report/page/dom.ts';
import type { Checked, Frame } from '../messages.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { isBlank, type Work } from '../work.ts';
import { BoardView } from './board-view.ts';
import { Desk } from './desk.ts';
import { chooser, takeDrops } from './files.ts';
import {
  type Actions,
  compilerBlock,
  compilerRemarks,
  findingBlocks,
  remarksOf,
} from './findings.ts';
import type { Given } from './intake.ts';
import { Replay } from './replay.ts';
import { RigWorker, Stopped } from './rig-worker.ts';
import {
  hideReport,
  showFindings,
  showProblem,
  showReport,
  showStatus,
  showVerdict,
} from './verdict.ts';

const IDLE = 'Press Play to run your sketch on this board.';
const HAS_BUTTONS = MANIFEST.lab.signals.some(({ kind }) => kind === 'button');
const RUNNING = `Your sketch is running.${HAS_BUTTONS ? ' Hold a button, or the key with its number.' : ''}`;
const EDITED = 'You have edited the sketch since its last check.';

export class Workbench {
  readonly #rig = new RigWorker();
  readonly #board = new BoardView(MANIFEST.lab);
  readonly #desk = new Desk(() => this.#edited());
  readonly #editor = this.#desk.editor;
  readonly #actions: Actions = {
    canReveal: (file) => this.#editor.has(file),
    reveal: (place) => this.#editor.reveal(place),
    replay: (place, caption) => this.#showReplay(place, caption),
  };
  #checked?: Checked;
  #replay?: Replay;
  #isEdited = false;

  start(): void {
    byId('workbench').hidden = false;
    this.#desk.start();
    this.#rest();
    byId('choosers').append(
      chooser('Choose files', 'multiple', this.take),
      chooser('Choose a folder', 'webkitdirectory', this.take),
    );
    byId('check').onclick = () => this.#check();
    byId('play').onclick = () => this.#play();
    byId('stop').onclick = byId('switch-off').onclick = () => this.#rest();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      void this.#check();
    };
    addEventListener('keydown', onKey, { capture: true });
    const isNew = isBlank(this.#editor.work);
    showStatus(
      isNew ? 'Ready. Give the page your sketch.' : 'Your sketch is here, as you left it.',
    );
  }

  readonly take = async (given: Promise<Given[]>): Promise<void> => {
    if (await this.#desk.take(given)) await this.#check();
  };

  #edited(): void {
    if (this.#checked && !this.#isEdited) showStatus(EDITED);
    this.#isEdited = true;
  }

  /** Shows or hides a button that stops something. The keyboard's place is not lost with it. */
  #offer(id: 'stop' | 'switch-off', isOffered: boolean): void {
    if (!isOffered && document.activeElement === byId(id))
      byId(id === 'stop' ? 'check' : 'play').focus();
    byId(id).hidden = !isOffered;
  }

  /** Ends whatever is going on. */
  #rest(caption = IDLE): void {
    if (!byId('stop').hidden) showStatus('Stopped.');
    this.#rig.stop();
    this.#replay?.end();
    this.#replay = undefined;
    this.#board.reset(caption);
    byId('check').hidden = false;
    byId('play').textContent = 'Play';
    this.#offer('stop', false);
    this.#offer('switch-off', false);
  }

  #work(): Work {
    const { work } = this.#editor;
    if (!isBlank(work)) return work;
    throw new InputError('There is no sketch yet. Choose one, or paste it.');
  }

  async #check(): Promise<void> {
    this.#rest();
    this.#checked = undefined;
    if (this.#desk.isKept) showProblem('');
    showFindings([]);
    hideReport();
    showStatus('Checking your sketch…');
    this.#offer('stop', true);
    try {
      this.#isEdited = false;
      this.#show(await this.#rig.ask('check', this.#work()));
    } catch (error) {
      if (error instanceof Stopped) return;
      if (error instanceof InputError) {
        showStatus('Nothing was checked.');
        showProblem(error.message);
      } else showVerdict({ verdict: 'error', summary: messageOf(error) });
    }
    this.#offer('stop', false);
  }

  #show(checked: Checked): void {
    this.#checked = checked;
    if (this.#isEdited) showStatus(EDITED);
    else showVerdict(checked.result);
    showFindings(findingBlocks(checked, this.#actions));
    showReport(checked, (frame) => takeDrops(frame, this.take));
    this.#editor.mark(remarksOf(checked));
  }

  async #play(): Promise<void> {
    this.#rest('Building your sketch…');
    byId('play').textContent = 'Restart';
    this.#offer('switch-off', true);
    byId('board').scrollIntoView({ block: 'nearest' });
    let isRunning = false;
    const show = ({ us, outputs, lines, remark }: Frame): void => {
      if (!isRunning) this.#board.reset(RUNNING, (touch) => this.#rig.tell({ touch }));
      isRunning = true;
      this.#board.setClock(us);
      for (const [signal, value] of Object.entries(outputs)) this.#board.set(signal, value);
      this.#board.addLines(lines);
      if (remark) this.#board.setCaption(remark);
    };
    try {
      const errors = await this.#rig.ask('play', this.#work(), show);
      this.#rest('The sketch does not build for this board. Press Check to see why.');
      showFindings(compilerBlock(errors ?? [], this.#actions));
      this.#editor.mark(compilerRemarks(errors ?? []));
    } catch (error) {
      if (!(error instanceof Stopped)) this.#rest(messageOf(error));
    }
  }

  #showReplay(place: Place, caption: string): void {
    if (!this.#checked) return;
    this.#rest(`Replay: ${caption}`);
    this.#replay = new Replay(this.#board, this.#checked.signals, place);
    byId('pause').focus({ preventScroll: true });
    byId('board').scrollIntoView({ block: 'nearest' });
  }
}
