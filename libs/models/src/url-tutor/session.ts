import type { ChatMessage, Model, SessionId } from '@tutorgauge/domain';
import { BadReply, Rejection } from '../protocol';
import { parseJson } from '../speech';
import { readBody } from '../whole-reply';
import { valueAt } from './json';
import { requireOk } from './reply';
import { fitsAddress, listPlaces } from './template';

const USUAL_PATHS = ['session_id', 'sessionId', 'id'];
const MAX_ID_LENGTH = 2000;

export async function readSessionId(response: Response, path: string | undefined): Promise<SessionId> {
  if ([400, 404, 405, 415, 422].includes(response.status)) {
    const message = `did not open a session (HTTP ${response.status}). Check session.url and session.body in tutorgauge.yaml.`;
    throw new BadReply('rejected', message, await readBody(response));
  }
  const raw = await readBody(await requireOk(response));
  const json = parseJson(raw);
  const id = (path ? [path] : USUAL_PATHS).map((at) => valueAt(json, at)).find((value) => value !== undefined);
  // A larger number has lost digits in parsing, and may now name another session.
  if (typeof id === 'number' && Number.isSafeInteger(id)) return id;
  if (typeof id === 'string' && id.length <= MAX_ID_LENGTH && fitsAddress(id)) return id;
  const place = path ? `at session.id_path "${path}"` : 'in any of the usual fields';
  const remedy = 'Set session.id_path to the field that holds it, as text.';
  throw new BadReply('unreadable', `opened a session with no usable id ${place}. ${remedy}`, raw);
}

/** Servers say in many ways that a session has expired. A new session shows whether that was the cause. */
export function mayHaveExpired(error: unknown): boolean {
  if (error instanceof BadReply) return error.kind === 'unreadable';
  const status = (error instanceof Rejection && error.status) || 0;
  return status >= 300 && status < 500 && status !== 429;
}

/** Whether a session learns the earlier turns from its own body or from each message's. */
export function sendsHistory({ session, body = '{{messages}}' }: Model): boolean {
  return listPlaces([session?.body, body]).some((name) => ['history', 'messages', 'prompt'].includes(name));
}

/** The first message to a session that has no other way to learn the earlier turns. */
export function withHistory(history: ChatMessage[], message: string): string {
  if (history.length === 0) return message;
  const lines = history.map(
    ({ role, content }) => `${role === 'user' ? 'Student' : 'Tutor'}: ${content.replaceAll('\n', '\n  ')}`,
  );
  return `[The conversation so far]\n${lines.join('\n')}\n\n[The student now says]\n${message}`;
}
