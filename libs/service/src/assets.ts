import { fileURLToPath } from 'node:url';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the product has one version, and this is where it stands
import manifest from '../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** A file that the build leaves beside the bundle. */
export function assetPath(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}
