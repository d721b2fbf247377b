import type { Board } from '../../profile/board.ts';

/** An error, with the notes that follow it. */
const FIRST_ERROR = /^.*: error: (.*)((?:\n.*: note: .*)*)/m;
const DECLARED_TWICE =
  /^(?:redefinition of(?: enumerator)?|redeclaration of|conflicting types for|declaration of|reference to) '(\w+)'/;
const IN_CORE = /^\/(core|usr)\/.*: note: (previous|candidate found|target of using)/m;
const CORE_MACRO = /^\/(?:core|usr)\/.*: note: expanded from macro '(\w+)'/m;
const NO_NAME_THERE = /^expected (unqualified-id|identifier|member name|'\)')/;
const CHAIN_TO_ABS = /^In file included from \/usr\/.*\/(random|complex|valarray):/m;

function clashingName(error: string, notes: string): string | undefined {
  if (NO_NAME_THERE.test(error)) return CORE_MACRO.exec(notes)?.[1];
  return IN_CORE.test(notes) ? DECLARED_TWICE.exec(error)?.[1] : undefined;
}

/** Plain words for a first error that comes of the board's core. `messages` are the compiler's. */
export function hintFor(messages: string, board: Board): string | undefined {
  const [, error = '', notes = ''] = FIRST_ERROR.exec(messages) ?? [];
  const name = clashingName(error, notes);
  const header = name === 'abs' ? CHAIN_TO_ABS.exec(messages)?.[1] : undefined;
  if (header !== undefined) {
    return `The ${board.name}'s core makes abs a macro, which breaks <${header}>. Write #undef abs on the line before that #include.`;
  }
  const twice = /^wasm-ld: error: duplicate symbol: (init)$/m.exec(messages)?.[1];
  const taken = name ?? twice;
  return (
    taken && `The ${board.name}'s core already uses the name ${taken}. Give yours another name.`
  );
}
