// The same calls through the official SDKs, streamed, with nothing checked or stored.
import { readFile } from 'node:fs/promises';
import Anthropic from '@anthropic-ai/sdk';
import type { Ask, Play, Prompt } from '@tutorgauge/domain';
import { findScorerType } from '@tutorgauge/scorers';
import { momentsTask, protocol, type Moment } from '@tutorgauge/tasks/moments';
import OpenAI from 'openai';
import pLimit from 'p-limit';
import { z } from 'zod';
import { CONCURRENCY } from './workload';

const [openai, anthropic] = [new OpenAI(), new Anthropic()];
const schemas = new Map<string, Record<string, unknown>>();

async function chat(
  model: string,
  { system = '', head, tail }: Prompt,
  schema?: Record<string, unknown>,
): Promise<string> {
  const stream = await openai.chat.completions.create({
    model,
    stream: true,
    stream_options: { include_usage: true },
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: head + tail },
    ],
    response_format: schema && { type: 'json_schema', json_schema: { name: 'answer', schema } },
  });
  let text = '';
  for await (const chunk of stream) text += chunk.choices[0]?.delta.content ?? '';
  return text;
}

async function message(model: string, { system, head, tail }: Prompt): Promise<string> {
  const messages = [{ role: 'user' as const, content: head + tail }];
  let text = '';
  for await (const event of await anthropic.messages.create({
    model,
    system,
    messages,
    max_tokens: 500,
    stream: true,
  })) {
    if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') text += event.delta.text;
  }
  return text;
}

const ask: Ask = async (step, prompt, schema) => {
  if (!schemas.has(step)) schemas.set(step, z.toJSONSchema(schema));
  return JSON.parse(await chat('judge', prompt, schemas.get(step))) as never;
};

const paper = findScorerType('moments', 'paper').create({ taxonomy: false }).model!;
const lines = (await readFile(process.argv[2]!, 'utf8')).trim().split('\n');
await pLimit(CONCURRENCY).map(lines, async (line) => {
  const mode = { name: 'plain', prompt: protocol.modes['plain']! };
  const play: Play<Moment, null> = { item: JSON.parse(line) as Moment, shared: null, settings: {}, mode, answers: [] };
  let next = protocol.next(play);
  for (; 'role' in next; next = protocol.next(play)) {
    play.answers.push(
      await (next.role === 'tutor' ? chat('adaptive', next.prompt()) : message('student', next.prompt())),
    );
  }
  await paper.score({ ...play, ...next, conversation: momentsTask.conversation(play, next.replay) }, ask);
});
