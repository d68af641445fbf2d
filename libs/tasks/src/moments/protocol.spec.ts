import type { Play, Turn } from '@tutorgauge/domain';
import { aMoment } from '@tutorgauge/testing/moments';
import type { Moment } from './moment';
import { protocol } from './protocol';
import type { Replay } from './replay';

const mode = (name: string) => ({ name, prompt: protocol.modes[name] });
const next = (answers: string[], play: Partial<Play<Moment, null>> = {}) =>
  protocol.next({
    item: aMoment(),
    shared: null,
    settings: { max_turns: 5 },
    mode: mode('plain'),
    answers,
    ...play,
  }) as Turn & {
    replay: Replay;
  };
const lines = ({ turns }: Replay) => turns.map((turn) => `${turn.turn_number} ${turn.role} ${turn.text}`);

describe('a replay', () => {
  it('takes five calls, splits messages and numbers them from the cut', () => {
    const answers = ['a [NEW_MESSAGE] [NEXT] b', 'c [END]', ' ', '[NEXT]', 'd [end]'];
    const roles = answers.map((_, count) => next(answers.slice(0, count)).role);
    expect(roles).toEqual(['tutor', 'student', 'tutor', 'student', 'tutor']);
    const { replay } = next(answers);
    expect(replay.ended_via).toBe('MAX_TURNS');
    expect(lines(replay).join('|')).toBe(
      '3 tutor a|4 tutor b|5 student c [END]|6 tutor ...|7 student ...|8 tutor d [end]',
    );
  });

  it.each([
    ['Bye [PROBLEM_CHANGE][END]', 'END', ['3 tutor Bye']],
    ['[NEXT_PROBLEM] On we go', 'PROBLEM_CHANGE', ['3 tutor On we go']],
    ['[END]', 'END', []],
  ])("stops at the tutor's token in %s", (answer, ending, expected) => {
    const { replay } = next([answer]);
    expect([replay.ended_via, lines(replay)]).toEqual([ending, expected]);
  });

  it("keeps each role's head the same from call to call", () => {
    expect(next(['a', 'b']).prompt().head).toBe(next([]).prompt().head);
    expect(next(['a', 'b', 'c']).prompt().head).toBe(next(['a']).prompt().head);
    expect(next(['a', 'b']).prompt().tail).toMatch(/^Turn 3\. TUTOR: a\nTurn 4\. STUDENT: b\n/);
  });

  it('gives a tutor over HTTP the whole history, from a user message to a user message', () => {
    const item = aMoment();
    item.context = [{ turn_number: 1, role: 'tutor', text: 'Hello' }, ...item.context.slice(0, 2)];
    expect(next([], { item }).prompt().chat?.messages).toEqual([
      { role: 'user', content: '[The session begins.]' },
      { role: 'assistant', content: 'Hello' },
      { role: 'user', content: item.context[1].text },
      { role: 'assistant', content: item.context[2].text },
      { role: 'user', content: '[The student has not said anything more.]' },
    ]);
    expect(next(['a[NEXT]b', 'c']).prompt().chat?.messages.slice(-2)).toEqual([
      { role: 'assistant', content: 'a\nb' },
      { role: 'user', content: 'c' },
    ]);
  });
});

describe('the tutor sees only the past', () => {
  const greedy = 'Use {{reference}} {{persona}} {{hint}} {{gold}} {{dimension}} $&';
  it.each([
    mode('plain'),
    mode('scaffolding_rigor'),
    { name: 'mine', prompt: greedy },
    { name: 'oracle', prompt: greedy },
    { name: 'copy', prompt: protocol.modes.oracle },
  ])('in the mode $name', (asked) => {
    const prompt = next(['{{reference}}', 'b'], { mode: asked }).prompt();
    expect(JSON.stringify(prompt)).not.toMatch(/REALPIZZA|PERSONAWORD|HINTWORD/);
    expect(prompt).toEqual(next(['{{reference}}', 'b'], { mode: asked, item: aMoment('x', 'rigor', '') }).prompt());
    for (const part of [asked.prompt.trim(), 'Grade 4 chat', 'Turn 2. STUDENT: 2/6'])
      expect(prompt.head).toContain(part);
  });

  it('except that the oracle gets the reference, and needs one', () => {
    const { head } = next([], { mode: mode('oracle') }).prompt();
    expect(head).toContain('REALPIZZA');
    expect(head).not.toMatch(/PERSONAWORD|HINTWORD/);
    expect(() => next([], { mode: mode('oracle'), item: aMoment('x', 'rigor', '') })).toThrow(/reference is empty/);
  });

  it('while the student gets the persona and reference, but no hint or gold', () => {
    const prompt = next(['a']).prompt();
    expect(prompt.head).toMatch(/PERSONAWORD[^]*REALPIZZA/);
    expect(prompt.head).not.toContain('HINTWORD');
    expect(next(['a'], { item: aMoment('x', 'rigor') }).prompt()).toEqual(prompt);
  });
});

describe('the built-in players', () => {
  it('give the human replay at once, without bare notes or a leading student turn', () => {
    expect(lines(next([], { builtinTutor: 'human', settings: { max_turns: 2 } }).replay)).toEqual([
      '3 tutor Think of a REALPIZZA.\nCut it in four.\nHow many pieces?',
      '4 student four',
    ]);
  });

  it('do not score a human who never spoke', () => {
    const item = aMoment('x', 'rigor', 'Turn 3. STUDENT: bye');
    expect(() => next([], { builtinTutor: 'human', item })).toThrow(/no tutor turn/);
  });

  it('say what the real student said, across screen events, and then "ok"', () => {
    const said = [1, 3, 5].map((count) =>
      next(Array(count).fill('x'), { settings: { max_turns: 7 } }).builtin('transcript'),
    );
    expect(said).toEqual(['wait', 'four [NEW_MESSAGE] oh', 'ok']);
  });
});
