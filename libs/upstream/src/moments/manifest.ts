import { Caveat, InputError } from '@tutorgauge/domain';
import { z } from 'zod';

export const SCHEMA_VERSION = 2;

/** `moments.manifest.json`. Caveats travel in `provenance`, which upstream leaves free. */
export const Manifest = z.object({
  name: z.string().optional(),
  version: z.union([z.string(), z.number()]).optional(),
  schema_version: z.literal(SCHEMA_VERSION, { error: `must be ${SCHEMA_VERSION}, the only version that can be read` }),
  record_count: z.int().nonnegative(),
  content_hash: z.string(),
  file_sha256: z.string(),
  provenance: z.looseObject({ caveats: z.array(Caveat).optional() }).optional(),
  created: z.string().optional(),
});
export type Manifest = z.infer<typeof Manifest>;

const CHECKED = ['record_count', 'content_hash', 'file_sha256'] as const;

export function checkManifest(manifest: Manifest, found: Pick<Manifest, (typeof CHECKED)[number]>): void {
  const field = CHECKED.find((name) => manifest[name] !== found[name]);
  if (field) {
    throw new InputError(
      `The manifest's ${field} is ${manifest[field]}, but the moments file gives ${found[field]}. ` +
        'The file is incomplete or was changed after its release. ' +
        'Fetch it again or, if the change is yours, load the moments file without the manifest.',
    );
  }
}
