import { z } from 'zod';
import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { lastWords, runTool } from './flash-tool.ts';

const ARDUINO_CLI = {
  command: 'arduino-cli',
  advice: 'It must be on the PATH: see https://arduino.github.io/arduino-cli/latest/installation/',
};

/** A first build of the mbed core takes minutes on a small runner. */
const TIMEOUTS_MS = { compile: 600_000, upload: 120_000, board: 30_000 };

const port = z.object({
  address: z.string(),
  properties: z
    .object({ vid: z.string(), pid: z.string(), serialNumber: z.string() })
    .partial()
    .optional(),
});
const detectedPorts = z.array(z.object({ port }));

/** The fields that the rig reads, from any of its commands. Before 1.0, `board list` gave a bare array. */
const replySchema = z.preprocess(
  (reply) => (Array.isArray(reply) ? { detected_ports: reply } : reply),
  z
    .object({
      error: z.string(),
      output: z.object({ stdout: z.string(), stderr: z.string() }).partial(),
      compiler_err: z.string(),
      updated_upload_port: port,
      detected_ports: detectedPorts.nullable(),
    })
    .partial(),
);

export type ListedPort = z.output<typeof port>;
export type CliReply = z.output<typeof replySchema> & { failure?: string };

function parseReply(text: string): CliReply | undefined {
  if (text.trim() === '') return undefined;
  try {
    return replySchema.parse(JSON.parse(text));
  } catch (error) {
    logError("reading arduino-cli's reply", error);
    return undefined;
  }
}

/** Runs one command of arduino-cli, 0.19 or later. `failure` says why it failed, if it did. */
export async function arduinoCli(
  command: keyof typeof TIMEOUTS_MS,
  args: string[],
  signal?: AbortSignal,
): Promise<CliReply> {
  const timeoutMs = TIMEOUTS_MS[command];
  const { outcome, stdout, stderr } = await runTool(
    ARDUINO_CLI,
    [command, ...args, '--format', 'json'],
    timeoutMs,
    signal,
  );
  if (outcome === 'timed out')
    throw new RigError(`arduino-cli ${command} did not end within ${timeoutMs / 1000} s.`);
  // A result goes to standard output, and a fatal error to standard error.
  const reply = parseReply(stdout) ?? parseReply(stderr);
  if (outcome === 'succeeded') return reply ?? {};
  // The Pico's uploader, and esptool, give their reasons on standard output.
  const said = reply
    ? [reply.compiler_err, reply.output?.stdout, reply.output?.stderr, reply.error]
    : [stdout, stderr];
  return { ...reply, failure: lastWords(said.join('\n'), 5) || 'it gave no reason' };
}
