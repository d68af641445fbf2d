// Records the API, the commands and the client's exports in apps/cli/released, unless that would hide a break.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { breaksBetween } from '../apps/cli/released/breaks';
import { currentInterface } from '../apps/cli/released/interface';

for (const [file, now] of Object.entries(currentInterface())) {
  const path = `apps/cli/released/${file}`;
  const breaks = existsSync(path) ? breaksBetween(JSON.parse(readFileSync(path, 'utf8')), now) : [];
  if (breaks.length > 0) throw new Error(`This would break programs written against ${file}:\n${breaks.join('\n')}`);
  writeFileSync(path, `${JSON.stringify(now, null, 1)}\n`);
}
