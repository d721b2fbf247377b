// The page's small controls: buttons, and the questions that it asks.
import { printable } from '../../common/text.ts';
import { byId, element } from '../../report/page/dom.ts';

/** The second click of a double one would undo the first, or hit whatever has moved under it. */
export function onPress(target: HTMLElement, act: () => unknown): void {
  target.onclick = ({ detail }) => void (detail < 2 && act());
}

export function button(label: string, act: () => unknown): HTMLElement {
  const made = element('button', {}, printable(label));
  onPress(made, act);
  return made;
}

const dialog = byId('question') as HTMLDialogElement;
const input = byId('name') as HTMLInputElement;
/** One question waits for the answer to another. */
let asking: Promise<unknown> = Promise.resolve();

/** Resolves with the number of the answer, or with NaN. */
function put(question: string, labels: string[], prepare: () => void): Promise<number> {
  const answered = asking.then(() => {
    const buttons = labels.map((label, value) => element('button', { value }, label));
    const cancel = element('button', { formnovalidate: '' }, 'Cancel');
    byId('question-text').textContent = printable(question);
    byId('answers').replaceChildren(...buttons, cancel);
    dialog.returnValue = '';
    input.setCustomValidity('');
    prepare();
    dialog.showModal();
    (input.hidden ? cancel : input).focus();
    return new Promise<number>((resolve) => {
      dialog.onclose = () => resolve(parseInt(dialog.returnValue));
    });
  });
  return (asking = answered);
}

/** Resolves with the value of the answer that was given, or with undefined. */
export async function ask<Value>(
  question: string,
  answers: [string, Value][],
): Promise<Value | undefined> {
  const labels = answers.map(([label]) => label);
  return answers[await put(question, labels, () => (input.hidden = true))]?.[1];
}

/** `faultIn` says what is wrong with a name, if anything is. */
export async function askName(
  question: string,
  { label, name }: { label: string; name: string },
  faultIn: (name: string) => string | undefined,
): Promise<string | undefined> {
  const judge = (): void => input.setCustomValidity(faultIn(input.value.trim()) ?? '');
  const answer = await put(question, [label], () => {
    Object.assign(input, { hidden: false, value: name, oninput: judge });
    input.setSelectionRange(0, Math.max(0, name.lastIndexOf('.')));
    judge();
  });
  return answer === 0 ? input.value.trim() : undefined;
}
