// Files that come into the page, and go out of it.
import { strToU8, zipSync } from 'fflate';
import { InputError } from '../../common/errors.ts';
import { element } from '../../report/page/dom.ts';
import type { Given, Work } from '../messages.ts';

const MOST_DROPPED = 20_000;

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
    if (dropped.length > MOST_DROPPED)
      throw new InputError(
        `That is over ${MOST_DROPPED} files. Give only the sketch's own folder.`,
      );
    if (entry instanceof File) given.push({ path: entry.name, file: entry });
    else if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      given.push({ path: entry.fullPath.slice(1), file });
    } else if (!entry.name.startsWith('.')) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const batch = (): Promise<FileSystemEntry[]> =>
        new Promise((...ends) => reader.readEntries(...ends));
      for (let more; (more = await batch()).length > 0;) dropped.push(...more);
    }
  }
  return given;
}

/** Anywhere on the page, and before the editor can take a file for text to insert. */
export function takeDrops(take: Take): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  const onDrop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const items = [...(event.dataTransfer?.items ?? [])];
    take(filesIn(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [])));
  };
  addEventListener('drop', onDrop, { capture: true });
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** One file as itself, and several as a zip of their folder. */
export function saveWork({ name, files }: Work): void {
  const entries = Object.entries(files);
  const [[path = '', text = ''] = []] = entries;
  if (entries.length === 1 && !path.includes('/')) return save(path, text);
  const inFolder = entries.map(([each, content]) => [`${name}/${each}`, strToU8(content)]);
  save(`${name}.zip`, new Uint8Array(zipSync(Object.fromEntries(inFolder))));
}
