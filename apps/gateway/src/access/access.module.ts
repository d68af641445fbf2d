import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { repositories } from '@tutorgauge/service';
import { KeyRepository, ProjectRepository } from '@tutorgauge/store';
import { AuthGuard } from './auth.guard';
import { AuthService, GatewayOptions } from './auth.service';
import { KeysController } from './keys.controller';
import { RateLimitGuard } from './rate-limit.guard';
import { RolesGuard } from './roles.guard';

/** The guards apply to every handler, in this order, and before the request's body is read. */
@Module({
  imports: repositories(KeyRepository, ProjectRepository),
  controllers: [KeysController],
  providers: [
    AuthService,
    { provide: APP_GUARD, useClass: AuthGuard },
    { provide: APP_GUARD, useClass: RateLimitGuard },
    { provide: APP_GUARD, useClass: RolesGuard },
  ],
})
export class AccessModule {
  static register(options: GatewayOptions): DynamicModule {
    return { module: AccessModule, providers: [{ provide: GatewayOptions, useValue: options }] };
  }
}
