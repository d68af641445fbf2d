import { Controller } from '@nestjs/common';
import { InputError } from '@tutorgauge/domain';
import { bindVars, requireVarsTaken } from '@tutorgauge/models';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { ModelService } from './model.service';

@Controller()
export class ModelsController {
  constructor(private readonly models: ModelService) {}

  @Operation()
  async checkModel(@Input() { principal, body }: RouteInput<'checkModel'>): RouteOutput<'checkModel'> {
    const model = bindVars(this.models.resolve(principal, body.model), body.vars);
    requireVarsTaken([model], body.vars);
    if (model.provider === 'builtin')
      throw new InputError(`${model.name} makes no call, so there is nothing to check. Name a model.`);
    return this.models.check(principal, model);
  }
}
