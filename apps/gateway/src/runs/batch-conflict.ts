import { ConflictException } from '@nestjs/common';

/** The answer to a deletion that must wait for a provider. */
export const batchConflict = (): ConflictException =>
  new ConflictException(
    "A provider still has a batch of the judge's calls. It has been asked to cancel it, which can take ten minutes. Delete again after that.",
  );
