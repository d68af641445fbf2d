import { All, Controller } from '@nestjs/common';
import { NotFoundError } from '@tutorgauge/domain';

export const noSuchRoute = (): Error => new NotFoundError('There is no such route. /docs lists the routes.');

/** Guards run only for a handler. With this one, an unknown route also needs a key and counts towards the rate limit. */
@Controller(['v1', 'local'])
export class UnknownRouteController {
  @All(['', '*path'])
  refuse(): never {
    throw noSuchRoute();
  }
}
