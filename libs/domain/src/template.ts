/** Fills `{{name}}` places in one pass, so a value that itself holds `{{…}}` stays text. Unknown places are left. */
export function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (place, name: string) =>
    Object.hasOwn(values, name) ? (values[name] ?? place) : place,
  );
}

/** Puts text between `<tag>` and `</tag>` so that nothing in it can open or close a tag. `3 < 5` is left alone. */
export function enclose(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(/<(?=\s{0,20}\/|[a-z_]{2}|\s{1,20}[a-z_]{2,40}\s{0,20}>)/gi, '‹')}\n</${tag}>`;
}
