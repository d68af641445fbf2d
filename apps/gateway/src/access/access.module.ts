import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { repositories } from '@tutorgauge/service';
import { KeyRepository, PersonRepository, ProjectRepository, SessionRepository } from '@tutorgauge/store';
import { AuthGuard } from './auth.guard';
import { AuthService, GatewayOptions } from './auth.service';
import { Cookies } from './cookies';
import { LocalKeysController } from './local-keys.controller';
import { OidcService } from './oidc.service';
import { RateLimitGuard } from './rate-limit.guard';
import { RolesGuard } from './roles.guard';
import { SessionService } from './session.service';
import { SignInController } from './sign-in.controller';

/** The guards apply to every handler, in this order, and before the request's body is read. */
@Module({
  imports: repositories(KeyRepository, PersonRepository, ProjectRepository, SessionRepository),
  controllers: [LocalKeysController, SignInController],
  providers: [
    AuthService,
    Cookies,
    OidcService,
    SessionService,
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
