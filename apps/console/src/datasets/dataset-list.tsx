import { Button } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import type { Dataset } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { unusedBundled, useCatalog, useDatasets } from '../api/lists';
import { useMay } from '../api/session';
import { GoldFlag } from '../runs/run-page';
import { datasetPath, formatVersion } from '../shell/address';
import { Page } from '../shell/page';
import { Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, dateTime, words } from '../text/format';

const COLUMNS: Column<Dataset>[] = [
  {
    title: 'Dataset',
    cell: (dataset) => (
      <span className="outcome">
        <Link className="quiet-link name" to={datasetPath(dataset)}>
          {formatVersion(dataset)}
        </Link>
        <GoldFlag {...dataset} />
      </span>
    ),
  },
  { title: 'Benchmark', cell: ({ benchmark }) => words(benchmark) },
  { title: 'Items', numeric: true, cell: ({ items }) => count(items) },
  {
    title: 'Gold labels',
    cell: ({ counts }) => (
      <span className="muted small">
        {Object.entries(counts)
          .map(([label, items]) => `${count(items)} ${label}`)
          .join(', ')}
      </span>
    ),
  },
  { title: 'Created', cell: ({ created_at }) => <span className="muted small">{dateTime(created_at)}</span> },
];

export function DatasetList(): ReactNode {
  const catalog = useCatalog().data;
  const upload = useMay('create') && (
    <>
      <Button component={Link} to="/upload/conversations" variant="default">
        Upload conversations to score
      </Button>
      <Button component={Link} to="/upload" leftSection={<IconUpload size={16} aria-hidden />}>
        Upload transcripts
      </Button>
    </>
  );
  return (
    <Page title="Datasets" about="A version never changes, so its results can always be traced." actions={upload}>
      <Loaded query={useDatasets()}>
        {(datasets) => (
          <>
            {datasets.length > 0 ? (
              <Table label="Datasets" rows={datasets} columns={COLUMNS} />
            ) : (
              <Empty title="No datasets yet">Upload your own transcripts, or look at a bundled sample.</Empty>
            )}
            <p className="outcome">
              {(catalog ? unusedBundled(catalog, datasets) : []).map(({ name }) => (
                <Link key={name} to={`/datasets/${name}`}>
                  Open the bundled {name}
                </Link>
              ))}
            </p>
          </>
        )}
      </Loaded>
    </Page>
  );
}
