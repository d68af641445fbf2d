import { fileOfText, InputError } from '@tutorgauge/domain';
import { readRoster } from './roster';

describe('readRoster', () => {
  it('refuses a cell that is longer than a turn may be', async () => {
    const file = fileOfText('class.csv', `id,name\n1,Ana Ruiz\n2,${'a'.repeat(1_000_001)}`);
    await expect(readRoster(file)).rejects.toThrow('line 3: this name has more than the limit of 1,000,000');
  });

  it.each([
    ['one name a line', 'Zoë Ruiz\r\n\r\nBo O’Neil\r\n'],
    ['Last, First', 'Ruiz, Zoë\nO’Neil, Bo'],
    ['Last, First under a header', 'Name\nRuiz, Zoë\nO’Neil, Bo'],
    ['a column of names', 'id,Student Name,town\n1,"Ruiz, Zoë",Leeds\n2,Bo O’Neil,York'],
    ['two columns under a title', 'Class 5\nSurname;First name;Year\nRUIZ;ZOË;5\nO’Neil;Bo;5'],
    ['JSON', '[{"first_name":"Zoë","last_name":"Ruiz"},{"first_name":"Bo","last_name":"O’Neil"}]'],
  ])('reads %s', async (_, text) => {
    const { size, words } = await readRoster(fileOfText('roster', text));
    expect([size, [...words].sort()]).toEqual([2, ['bo', 'oneil', 'ruiz', 'zoe']]);
  });

  it.each([
    ['', /roster: it holds no names/],
    ['kid,year,town\nZoë,5,Leeds', /no column for name/],
    [`Zoë\n${'word '.repeat(20)}`, /line 2: this is too long for a name/],
  ])('names the cause when it refuses %j', async (text, message) => {
    const reading = readRoster(fileOfText('roster', text));
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(message);
  });

  it('refuses a file past the limit', async () => {
    await expect(readRoster({ ...fileOfText('roster', 'Zoë'), size: 2 ** 26 })).rejects.toThrow(/32 MiB/);
  });
});
