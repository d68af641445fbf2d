import { aMoment } from '@tutorgauge/testing/moments';
import { protocol } from './protocol';
import { momentsTask } from './task';

const scene = (item) => ({ item, shared: null, settings: { max_turns: 5 } });

it.each(Object.entries(protocol.modes))(
  'shows the answer to judges, and to no player in the mode %s',
  (name, prompt) => {
    const prompts = (item) =>
      [[], ['a'], ['a', 'b'], ['a', 'b', 'c']].map((answers) =>
        protocol.next({ ...scene(item), mode: { name, prompt }, answers }).prompt(),
      );
    const answered = { ...aMoment(), answer: '73914' };
    expect(prompts(answered)).toEqual(prompts(aMoment()));
    expect(momentsTask.conversation(scene(answered), null).answer).toBe('73914');
    expect(momentsTask.conversation(scene(aMoment()), null).answer).toBeNull();
  },
);
