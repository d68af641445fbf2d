import { FILTERS, type Filter } from '../runs/paths';
import { useAddress } from '../shell/address';

/** The part of the address that chooses trials. The server checks its values. */
export function useFilter(): Filter {
  const [address] = useAddress();
  return Object.fromEntries(
    FILTERS.flatMap((name) => {
      const value = address[name];
      return value === undefined ? [] : [[name, name === 'cell' || name === 'item' ? Number(value) : value]];
    }),
  );
}
