import type { Dataset } from '@tutorgauge/domain';
import type { DatasetRow } from './entities';

/** A dataset as the API shows it, in an answer and in a job's result. */
export function datasetView({ name, version, benchmark, items, counts, built, created_at }: DatasetRow): Dataset {
  const { content_hash, provenance, caveats, findings } = built;
  return {
    name,
    version,
    benchmark,
    items,
    counts,
    content_hash,
    provenance,
    caveats,
    findings,
    created_at: created_at.toISOString(),
  };
}
