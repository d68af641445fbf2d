import { InputError, type Ask } from '@tutorgauge/domain';
import { findAddress, missingKey, Models, resolveModel } from '@tutorgauge/models';
import { loadConfig } from '@tutorgauge/config';
import { createAsk, CallAccount } from '@tutorgauge/runtime';
import { note } from '../terminal/output';

/** Asks a model directly. With no database, its answers are not stored. */
export async function createReviewer(name: string, configFile?: string): Promise<Ask> {
  const model = resolveModel(name, (await loadConfig(configFile)).models);
  const address = model.provider === 'url' ? null : findAddress(model);
  const fault = address ? missingKey(model) : `--review needs a language model, and ${name} is not one.`;
  if (fault) throw new InputError(fault);
  note(`The doubtful spans, with the words around them, go to ${new URL(address!).host}.`);
  const models = new Models();
  const account = new CallAccount(
    { project_id: '', account_id: 'deid', trial_id: null, cell: 0 },
    { round: 0, bounded: false, batch: false },
    () => [],
  );
  const callService: Parameters<typeof createAsk>[0] = {
    call: async (_, request, prompt) => ({
      ...request,
      ...(await models.call(model, prompt, { owner: 'deid' })),
      model: name,
      cost_usd: null,
    }),
  };
  return createAsk(callService, account, 'ingestion', model);
}
