import { Ratio } from '@tutorgauge/tasks/moments';

/** Units that convert into each other, by size. The calendar has several lines, since its sizes do not agree. */
const FAMILIES = [
  'second|sec|s=1 minute|min=60 hour|hr|h=3600 day=86400 week=604800',
  'day=1 month=30',
  'day=1 year=365',
  'week=1 month=4',
  'week=1 year=52',
  'month=1 year=12 decade=120',
  'mm|millimeter|millimetre=1 cm|centimeter|centimetre=10 m|meter|metre=1000 km|kilometer|kilometre=1000000',
  'inch|inche=1 ft|foot|feet=12 yd|yard=36 mile=63360',
  'mg|milligram=1 g|gram=1000 kg|kilogram|kilo=1000000 tonne=1000000000',
  'oz|ounce=1 lb|pound=16 ton=32000',
  'ml|milliliter|millilitre=1 l|liter|litre=1000',
  'oz|ounce=1 cup=8 pint=16 quart=32 gallon=128',
  'tsp|teaspoon=1 tbsp|tablespoon=3 cup=48',
  'cent|c|p|penny|pennie|pence=1 dollar|pound|euro=100',
  'cent|penny|pennie=1 nickel=5 dime=10 quarter=25 dollar=100',
].map((line) => readSizes(line));

/** Words that multiply the number before them. */
export const MULTIPLES = readSizes(
  'ten=10 hundred=100 thousand|k=1000 million=1000000 billion=1000000000 dozen=12 pair=2 quarter=1/4 ' +
    'hundredth=1/100 thousandth=1/1000 sixteenth=1/16 twentieth=1/20',
);

export type Sizes = Map<string, Ratio>;

function readSizes(line: string): Sizes {
  return new Map(
    line.split(' ').flatMap((unit) => {
      const [names = '', size = ''] = unit.split('=');
      return names.split('|').map((name) => [name, Ratio.parse(size) as Ratio] as const);
    }),
  );
}

export const singular = (label: string): string => (label.length > 2 ? label.replace(/s$/, '') : label);

/** The size of a quantity's unit, which is one of its first two words. */
export function unitSize(sizes: Sizes, labels: string[]): Ratio | undefined {
  return labels
    .slice(0, 2)
    .map((label) => sizes.get(singular(label)))
    .find(Boolean);
}

/** The families to which any of these words belongs. Coins count only where one is named. */
export function familiesAmong(labels: string[]): Sizes[] {
  const names = labels.map(singular);
  const hasCoin = names.some((name) => /^(?:nickel|dime|quarter)$/.test(name));
  return FAMILIES.filter((sizes) => names.some((name) => sizes.has(name)) && (hasCoin || !sizes.has('dime')));
}
