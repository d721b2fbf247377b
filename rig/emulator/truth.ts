export const TRUTH_FORMAT = 1;

/** What really happened on an emulated bench. Every `us` is a true time since its power-up. */
export type TruthEvent =
  | { type: 'emulation'; us: 0; format: number; clockSkew: number; probe: string }
  | { type: 'port'; us: number; port: 'probe' | 'console'; open: boolean }
  /** The probe's clock began to count. */
  | { type: 'probe-clock'; us: number }
  | { type: 'fault' | 'mended'; us: number; kind: string }
  /** `stranded`: in its bootloader until the next reset. */
  | { type: 'board'; us: number; state: BoardState }
  /** An output's pin, whatever the probe sees of it. `colour` is its place among the outputs. */
  | { type: 'led'; us: number; signal: string; colour: number; on: boolean }
  /** The probe pulled the pin of one of its channels low, or let it go. */
  | { type: 'line'; us: number; pin: number; low: boolean }
  /** Bytes that the board sent to its console, as Latin-1. `us` is the start of the first. */
  | { type: 'text'; us: number; text: string };

export type BoardState = 'off' | 'reset' | 'bootloader' | 'stranded' | 'running' | 'halted';
