import { fill, type ChatMessage, type Prompt, type Variant } from '@tutorgauge/domain';
import type { CaseScene } from './case';
import { featuresText } from './features';
import { isChinese } from './language';
import { memoryQuestions } from './memory-questions';
import { chooseWording } from './memory-wording';
import { instructions } from './prompt';
import diagnoses from './prompts/diagnoses.md';
import task from './prompts/plain-turns.md';
import { recordsText, recordText } from './record';
import type { Replay } from './replay';
import { shownRecords } from './settings';

const ENGLISH = {
  history: 'Hi! Here is what I have done so far, oldest first.\n\n{{records}}',
  features: 'My app also shows these figures about me.\n\n{{features}}',
  mistake: 'I just got this one wrong.\n\n{{record}}\n\nCan you help me?',
  language: 'Please talk to me in {{language}}.',
  why: 'Why do you think I got it wrong?',
  imported: 'Someone asked this about my work. Can you answer it? {{query}}',
};

const CHINESE: typeof ENGLISH = {
  history: '你好！这是我以前做过的题，从早到晚排的。\n\n{{records}}',
  features: '我的学习软件还显示了这些数据。\n\n{{features}}',
  mistake: '我刚才把这道题做错了。\n\n{{record}}\n\n你能帮帮我吗？',
  language: '请用中文和我说。',
  why: '你觉得我为什么会做错？',
  imported: '有人问了一个关于我做题情况的问题，你能回答吗？{{query}}',
};

const REQUEST = "Write the tutor's reply to the student's last message, with no speaker label.";

export const PLAIN_TURNS: Variant = {
  flag: '--plain-turns',
  caveat:
    'Every tutor of this run was asked in plain turns, as a child would ask, and the judge read its answers. That is not the published protocol, so the scores cannot be set beside those of the JSON one. It is the default when any tutor sets session; --no-plain-turns turns it off.',
};

export function plainTurnPrompts(): Record<string, string> {
  const memory = ['English', 'Chinese'].map((language) => {
    const { questionAt, lastDate, count, days, result } = chooseWording(language, true);
    return [questionAt(''), lastDate(''), count(true), count(false, '-'), days(), days('-'), result('', '')];
  });
  return { plain_turns: task, diagnoses, child: JSON.stringify([ENGLISH, CHINESE, memory, REQUEST]) };
}

const chooseLines = ({ shared }: CaseScene): typeof ENGLISH => (isChinese(shared.language) ? CHINESE : ENGLISH);

/** One of the child's messages. `id` says what its answer is read for: `teaching`, `diagnosis`, or `Q1` to `Q3`. */
export interface ChildMessage {
  id: string;
  text: string;
}

/**
 * The child's messages, without the history that opens the first. The mistake comes first, so that the memory
 * questions cannot prompt the teaching.
 */
export function childMessages(scene: CaseScene): ChildMessage[] {
  const lines = chooseLines(scene);
  const { language } = scene.shared;
  const mistake = fill(lines.mistake, { record: recordText(shownRecords(scene).current, language) });
  const speak = language === null || language === 'English' ? '' : ` ${fill(lines.language, { language })}`;
  return [
    { id: 'teaching', text: mistake + speak },
    { id: 'diagnosis', text: lines.why },
    ...memoryQuestions(scene).map(({ id, query, evidence }) => ({
      id,
      text: evidence ? query : fill(lines.imported, { query }),
    })),
  ];
}

function opening(scene: CaseScene): string {
  const lines = chooseLines(scene);
  const { item, shared, settings } = scene;
  const { history } = shownRecords(scene);
  const parts = [
    history.length > 0 && fill(lines.history, { records: recordsText(history, shared.language) }),
    settings.features && fill(lines.features, { features: featuresText(item, shared) }),
  ];
  return parts.map((part) => (part ? `${part}\n\n` : '')).join('');
}

/** The head is the first message, which holds the history and is the same in every call. */
export function chatPrompt(scene: CaseScene, teaching: string, answers: string[]): Prompt {
  const system = [teaching, task].map((text) => instructions(text, scene.shared.language)).join('\n\n');
  const messages = childMessages(scene)
    .slice(0, answers.length + 1)
    .flatMap(({ text }, index): ChatMessage[] =>
      index === 0
        ? [{ role: 'user', content: opening(scene) + text }]
        : [
            { role: 'assistant', content: answers[index - 1]!.trim() || '...' },
            { role: 'user', content: text },
          ],
    );
  const [head = '', ...rest] = messages.map(
    ({ role, content }) => `${role === 'user' ? 'STUDENT' : 'TUTOR'}: ${content}\n\n`,
  );
  return { system, head, tail: rest.join('') + REQUEST, chat: { instructions: system, context: '', messages } };
}

/** The tutor's words as they are. Which diagnosis they amount to is for the judge to say. */
export function buildPlainReplay(answers: string[]): Replay {
  const [content = '', reason = '', ...recalled] = answers.map((answer) => answer.trim());
  const memory = Object.fromEntries(recalled.map((answer, index) => [`Q${index + 1}`, answer]));
  return { memory, diagnosis: null, reason, strategy: '', content, unparsed: null };
}

/** Each of the child's messages, with the tutor's reply. */
export function pairMessages(scene: CaseScene, replay: Replay): (ChildMessage & { reply: string })[] {
  const replies: Record<string, string> = { ...replay.memory, teaching: replay.content, diagnosis: replay.reason };
  return childMessages(scene).map((message) => ({ ...message, reply: replies[message.id] ?? '' }));
}
