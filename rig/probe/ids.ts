/** The files of models/, the default first. The command line reads this without loading one. */
export const PROBE_IDS = ['uno', 'nano33ble', 'pico', 'mega'] as const;

export type ProbeId = (typeof PROBE_IDS)[number];
