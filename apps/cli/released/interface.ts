import * as client from '@tutorgauge/client';
import { openApiDocument } from '@tutorgauge/gateway';
import type { Command } from 'commander';
import { createProgram } from '../src/program';

function describeCommands(command: Command, parent = ''): [string, object][] {
  const name = `${parent} ${command.name()}`.trim();
  const operands = command.registeredArguments.map(({ required, variadic }, at) => ({
    name: `argument ${at + 1}`,
    required,
    takes: variadic ? 'many' : 'one',
  }));
  const flags = command.options.map((option) => ({
    name: option.long,
    required: option.mandatory,
    takes: option.variadic ? 'many' : option.required ? 'one' : 'none',
    enum: option.argChoices,
    default: option.defaultValue as unknown,
  }));
  return [
    [name, { parameters: [...operands, ...flags] }],
    ...command.commands.flatMap((child) => describeCommands(child, name)),
  ];
}

/** What programs are written against, by the name of the file that records it. */
export function currentInterface(): Record<string, unknown> {
  const commands = Object.fromEntries(describeCommands(createProgram()));
  const exported = Object.fromEntries(Object.keys(client).map((name) => [name, true]));
  return JSON.parse(
    JSON.stringify({ 'openapi.json': openApiDocument(), 'commands.json': commands, 'client.json': exported }),
  ) as Record<string, unknown>;
}
