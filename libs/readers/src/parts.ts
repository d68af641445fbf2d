import { parseEmbedded, toText, type Fields } from './fields';
import { isObject } from './json';
import type { Speech } from './speech';

/** Some of a message's words or, with `event`, something else that it carried. */
export type Piece = Pick<Speech, 'text' | 'event'>;

/** By a part's `type`, without its dashes and underscores, or by its key where parts have no type (Gemini, Bedrock). */
const KINDS = {
  reasoning: /^(?:(?:redacted)?(?:thinking|reasoning)(?:text|content)?|thought|summarytext)$/,
  tool_call:
    /^(?:(?:server|mcp)?tooluse|(?:function|(?:custom|invalid|server)?tool|(?:web|file)search|computer|codeinterpreter|imagegeneration|mcp|(?:local)?shell)call|executablecode|toolinvocation|dynamictool)$/,
  tool_result: /^(?:\w*toolresult|\w+calloutput|(?:function|tool|toolcall)response|codeexecutionresult)$/,
  media: /^(?:(?:input|output)?(?:image|file|audio|video|document)(?:url|file)?|inlinedata|filedata|media)$/,
  // What an interface shows beside the words.
  decoration: /^(?:stepstart|source\w*|data\w+|mcplisttools|itemreference|cachepoint)$/,
};
type Kind = keyof typeof KINDS;

export function classifyPart(type: string): Kind | undefined {
  const name = type.replace(/[-_]/g, '').toLowerCase();
  const kind = (Object.keys(KINDS) as Kind[]).find((each) => KINDS[each].test(name));
  // Vercel's AI SDK names a part after its tool.
  return kind ?? (type.startsWith('tool-') ? 'tool_call' : undefined);
}

const isText = ({ type, text }: Fields): boolean =>
  typeof text === 'string' && (type === undefined || /^(?:(?:in|out)put_)?text$/.test(toText(type)));

/** Whether a value is a provider's parts, and not JSON that someone typed. */
export function areParts(value: unknown): boolean {
  const isPart = (part: unknown): boolean =>
    isObject(part) && (isText(part) || classifyPart(toText(part.type) || (Object.keys(part)[0] ?? '')) !== undefined);
  return Array.isArray(value) ? value.some(isPart) : isPart(value);
}

const IMAGE =
  /!\[[^[\]\n]{0,300}\]\([^()\s]+(?: "[^"\n]{0,300}")?\)|<img\s[^<>]+>|data:image\/[\w.+-]{1,40};base64,[\w+/=]*/g;
const BYTES_OR_IMAGE_LINK = /[\w+/-]{200,}={0,2}|https?:\/\/\S{1,2000}?\.(?:png|jpe?g|gif|webp|svg|heic)\b\S*/gi;

/** A tool's data as `key: value` lines. As JSON, an escape such as `\nAna` would hide a name from de-identification. */
function writeData(data: unknown): string {
  const value = parseEmbedded(data);
  if (Array.isArray(value)) return value.map(writeData).filter(Boolean).join('\n');
  if (!isObject(value)) return toText(value).replace(IMAGE, '(image)').replace(BYTES_OR_IMAGE_LINK, '(file)');
  if (classifyPart(toText(value.type)) === 'media') return '(file)';
  if (isText(value) && 'type' in value) return writeData(value.text);
  const write = ([key, member]: [string, unknown]): string =>
    `${key}: ${classifyPart(key) === 'media' ? '(file)' : writeData(member)}`;
  return Object.entries(value).map(write).join('\n');
}

export function toolEvent(type: 'tool_call' | 'tool_result', name: unknown, data: unknown): Piece {
  return { text: data === '{}' ? '' : writeData(data), event: { type, label: toText(name) } };
}

export function readToolCall(part: Fields): Piece[] {
  const call = [part.function, part.toolInvocation].find(isObject) ?? part;
  const name = call.name ?? call.toolName ?? /^tool-(.+)/.exec(toText(call.type))?.[1];
  const input = call.arguments ?? call.args ?? call.input ?? call.code ?? call.action ?? call.content ?? call.text;
  // An image generator's result is the image.
  const result = call.type === 'image_generation_call' ? undefined : (call.output ?? call.result);
  return [toolEvent('tool_call', name, input), ...(result == null ? [] : [toolEvent('tool_result', name, result)])];
}

/** Only that there was one is kept: not its bytes, its address or its name. */
export function mediaEvent(isImage: boolean): Piece {
  return { text: '', event: { type: isImage ? 'image' : 'attachment' } };
}

function readMedia(type: string, part: Fields): Piece {
  if (typeof part.transcript === 'string') return { text: part.transcript };
  const mime = part.mediaType ?? part.mimeType ?? part.mime_type ?? part.contentType;
  return mediaEvent(/image/i.test(type + toText(mime)));
}

export function readPart(part: unknown): Piece[] {
  if (Array.isArray(part)) return readContent(part);
  if (!isObject(part)) return [{ text: typeof part === 'string' ? part : toText(part) }];
  if (part.thought === true) return [];
  const key = part.type ? undefined : Object.keys(part).find((each) => part[each] && classifyPart(each));
  const type = key ?? toText(part.type);
  const body = key !== undefined && isObject(part[key]) ? part[key] : part;
  switch (classifyPart(type)) {
    case 'tool_call':
      return readToolCall(body);
    case 'tool_result': {
      const data = body.content ?? body.output ?? body.result ?? body.response ?? body.text;
      return [toolEvent('tool_result', body.name ?? body.toolName, data)];
    }
    case 'media':
      return [readMedia(type, body)];
    case undefined: {
      const words = part.text ?? part.refusal ?? part.parts ?? part.content;
      // OpenAI's Assistants put a text's words under `value`.
      return words == null ? [mediaEvent(false)] : readPart(isObject(words) ? (words.value ?? words) : words);
    }
    default:
      return [];
  }
}

/** A message's content. Words that no tool's call or result divides are one piece, which follows its images. */
export function readContent(content: unknown): Piece[] {
  if (!Array.isArray(content)) return readPart(content);
  // Telegram divides a sentence wherever its formatting changes.
  const inline = content.some((part) => isObject(part) && typeof part.text === 'string' && !areParts(part));
  const pieces: Piece[] = [];
  let words: string[] = [];
  const close = (): void => {
    if (words.length > 0) pieces.push({ text: words.join('') });
    words = [];
  };
  for (const piece of content.flatMap(readPart)) {
    if (piece.event?.type.startsWith('tool_')) close();
    if (piece.event) pieces.push(piece);
    else if (piece.text) {
      const apart = inline || /\s/.test((words.at(-1) ?? ' ').slice(-1) + piece.text.charAt(0));
      words.push(apart ? piece.text : `\n${piece.text}`);
    }
  }
  close();
  return pieces;
}

const TAGGED = /<(think|thinking|reasoning|scratchpad|tool_call|tool_response)>(.*?)(?:<\/\1>|$)/gis;

/** Takes out of words the images that Markdown embeds and, of a model's, what it writes between tags for itself. */
export function splitWords(words: string, byStudent: boolean): Piece[] {
  const events: Piece[] = [];
  const untagged = byStudent
    ? words
    : words
        .replace(TAGGED, (_, tag: string, inner: string) => {
          if (/^tool/i.test(tag)) events.push(toolEvent(/call/i.test(tag) ? 'tool_call' : 'tool_result', '', inner));
          return '';
        })
        // Some models' opening tag is part of the prompt.
        .replace(/^.*<\/think>/s, '');
  const text = untagged.replace(IMAGE, () => (events.push(mediaEvent(true)), '')).trim();
  return text ? [...events, { text }] : events;
}
