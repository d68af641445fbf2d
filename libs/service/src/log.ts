import { DISK_FULL, isDiskFull } from '@tutorgauge/store';
import { destination, pino, stdTimeFunctions, type Logger } from 'pino';

type Fields = Record<string, string | number | boolean | null | undefined>;

/** The messages of these can quote a file, a name or a model's answer. */
const QUOTING = new Set(['InputError', 'SyntaxError', 'ZodError', 'CallFailure']);

const REPEAT_MS = 60_000;

/** JSON lines on standard error. Fields are ids and numbers, never a conversation's text. */
export class Log {
  private readonly logger: Logger;
  private saidFullAt = -Infinity;

  constructor(level: string, services: string[]) {
    const formatters = { level: (label: string) => ({ level: label }) };
    this.logger = pino(
      {
        level,
        base: { service: services.join(','), pid: process.pid },
        timestamp: stdTimeFunctions.isoTime,
        formatters,
      },
      destination({ fd: 2, sync: true }),
    );
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  /** A full disk fails every write, so it is said once a minute in place of their errors. */
  diskFull(): void {
    if (performance.now() - this.saidFullAt < REPEAT_MS) return;
    this.saidFullAt = performance.now();
    this.logger.error(DISK_FULL);
  }

  /** A database error holds its query's parameters, so only these few parts of an error are written. */
  error(message: string, cause: unknown, fields: Fields = {}): void {
    if (isDiskFull(cause)) return this.diskFull();
    const { name = 'Error', message: text, code, stack = '' } = Object(cause) as Partial<NodeJS.ErrnoException>;
    const frames = stack.slice(text ? stack.indexOf(text) + text.length : 0).match(/(?<=^ +at ).+$/gm);
    const error = { name, code, message: QUOTING.has(name) ? undefined : text, stack: frames?.slice(0, 6) };
    this.logger.error({ ...fields, error }, message);
  }
}
