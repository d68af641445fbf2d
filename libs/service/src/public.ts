import { Reflector } from '@nestjs/core';

/** Lets anyone call a handler or a controller. In a process with a gateway, every other handler needs a key. */
export const Public = Reflector.createDecorator<void, true>({ transform: () => true });
