// Files that come into the page, and go out of it.
import { InputError } from '../../common/errors.ts';
import { element } from '../../report/page/dom.ts';
import { isClutter } from '../../upload/item.ts';
import { LIMITS } from '../../upload/limits.ts';
import type { Given } from './intake.ts';

type Take = (given: Promise<Given[]>) => void;

export function chooser(
  label: string,
  attribute: 'multiple' | 'webkitdirectory',
  take: Take,
): HTMLElement {
  const input = element('input', { type: 'file', [attribute]: '' }) as HTMLInputElement;
  input.addEventListener('change', () => {
    const given = [...(input.files ?? [])].map((file) => ({
      path: file.webkitRelativePath || file.name,
      file,
    }));
    // The same file may be chosen again, once it has been mended elsewhere.
    input.value = '';
    if (given.length > 0) take(Promise.resolve(given));
  });
  return element('label', { class: 'chooser' }, label, input);
}

async function filesIn(dropped: (FileSystemEntry | File)[]): Promise<Given[]> {
  const given: Given[] = [];
  for (const entry of dropped) {
    if (dropped.length > LIMITS.submissionEntries)
      throw new InputError(
        `That is over ${LIMITS.submissionEntries} files. Give only the sketch's own folder.`,
      );
    if (!('isFile' in entry)) given.push({ path: entry.name, file: entry });
    else if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      given.push({ path: entry.fullPath.slice(1), file });
    } else if (!isClutter(entry.name)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const batch = (): Promise<FileSystemEntry[]> =>
        new Promise((...ends) => reader.readEntries(...ends));
      for (let more; (more = await batch()).length > 0;) dropped.push(...more);
    }
  }
  return given;
}

/** Anywhere in a window, and before the editor can take a file for text to insert. */
export function takeDrops(target: Window, take: Take): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes('Files') ?? false;
  target.addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  const onDrop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const items = [...(event.dataTransfer?.items ?? [])];
    take(filesIn(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [])));
  };
  target.addEventListener('drop', onDrop, { capture: true });
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
