import { setImmediate as nextTurn } from 'node:timers/promises';
import { OutageService } from './outage.service';

const model = { name: 'openai/down' };
const account = (round = 0) => ({ owner: { account_id: 'run', trial_id: 'run-1' }, terms: { round } });
const fail = (outages, times, round) =>
  Array.from({ length: times }, () => outages.noteFailure(account(round), model, ' It said: "Busy"'));

describe('a model that stops answering', () => {
  it('is shown on the run at the third failed attempt, until it answers', async () => {
    const notes = [];
    const outages = new OutageService({ noteTrouble: async (_, note) => notes.push(note) });
    for (const faults of [2, 2, 3]) {
      for (let fault = 0; fault < faults; fault++) outages.noteFault(account(), model, 500);
      outages.noteAnswer(account(), model);
    }
    await nextTurn();
    expect(notes).toEqual([expect.stringMatching(/openai\/down .* HTTP 500/), null]);
  });

  it('pauses the run at the eighth failed call in a row', () => {
    const outages = new OutageService({});
    fail(outages, 7);
    outages.noteAnswer(account(), model);
    expect(fail(outages, 8)).toEqual([...Array(7), expect.stringMatching(/8 calls in a row.* It said: "Busy"$/)]);
  });

  it('does not pause it for trials that fail again after a resume', () => {
    expect(fail(new OutageService({}), 20, 1).filter(Boolean)).toEqual([]);
  });
});
