import { keyedHash } from '@tutorgauge/deid';
import type { Sealer } from '@tutorgauge/store';

/** The id under which votes are stored. An `annotator` is known by a name alone. */
export function hashVoter(sealer: Sealer, projectId: string, kind: 'person' | 'key' | 'annotator', id: string): string {
  return keyedHash(sealer.projectKey(projectId), kind, id);
}
