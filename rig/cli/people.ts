import type { People } from '../bench/board-reset.ts';

const HOLD = "Hold the board's reset button down, press Enter, and then let go of the button.";

/** How a person at this terminal is asked to reset a board that has no reset wire. */
export function peopleAtTerminal(): People {
  if (!process.stdin.isTTY) return {};
  return {
    askForReset: () =>
      console.error("\nNo reset wire is fitted. Press the board's reset button once."),
    holdReset: async (signal) => {
      const { input } = await import('@inquirer/prompts');
      console.error();
      await input({ message: HOLD }, { signal, output: process.stderr });
    },
  };
}
