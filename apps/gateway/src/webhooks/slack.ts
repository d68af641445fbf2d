/// <reference lib="es2024.string" />
import { GATE_VERDICTS, type FinishedCell, type GateOutcome } from '@tutorgauge/domain';
import type { Message } from './message';

/** Slack refuses a section of more than 3,000 characters. */
const MAX_SECTION = 2900;
const MAX_CELLS = 10;

/** These three are all that Slack reads as a mention or a link. */
const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** As `plain_text`, in which `*`, `_` and `:name:` mean nothing either. */
function plainSection(raw: string): object {
  const whole = escape(raw);
  const clipped = `${whole.slice(0, MAX_SECTION).replace(/&\w*$/, '').toWellFormed()}…`;
  return {
    type: 'section',
    text: { type: 'plain_text', text: whole.length > MAX_SECTION ? clipped : whole, emoji: false },
  };
}

function headline({ type, data }: Message): string {
  if (type === 'dataset.created')
    return `Dataset ${data.name}@${data.version} was created in ${data.project}. Items: ${data.items}.`;
  const title = data.name ? `“${data.name}” (${data.id})` : data.id;
  const run = `Run ${title}${data.dataset ? ` on ${data.dataset}` : ''} in ${data.project}`;
  if (type === 'run.paused') return `${run} is paused. Its page says why.`;
  if (type === 'run.finished') return `${run} is ${data.status}: ${data.scored} scored, ${data.failed} failed.`;
  const metrics = data.metrics?.length ? ` It falls short on ${data.metrics.join(', ')}.` : '';
  return `${run}. ${GATE_VERDICTS[data.status as GateOutcome]}.${metrics}`;
}

function describeCell({ tutor, mode, metrics }: FinishedCell): string {
  const lines = Object.entries(metrics).flatMap(([name, { value, low, high }]) => {
    const interval = low === null || high === null ? '' : ` (${low.toFixed(2)} to ${high.toFixed(2)})`;
    return value === null ? [] : `• ${name}: ${value.toFixed(2)}${interval}`;
  });
  return [`${tutor} · ${mode}`, ...lines].join('\n');
}

/** The body for one of Slack's incoming webhooks. `text` is what a notification shows. */
export function toSlack(message: Message): object {
  const { cells = [], url } = message.data;
  const more = cells.length > MAX_CELLS ? [`… and ${cells.length - MAX_CELLS} more.`] : [];
  const paragraphs = [headline(message), ...cells.slice(0, MAX_CELLS).map(describeCell), ...more];
  const link = {
    type: 'section',
    text: { type: 'mrkdwn', text: `<${escape(url)}|Open in Tutorgauge>`, verbatim: true },
  };
  return {
    text: escape(`${headline(message)} ${url}`),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [...paragraphs.map(plainSection), link],
  };
}
