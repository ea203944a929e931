import { expect, test } from './fixtures';

test('a workbook is imported without a column that the object lacks', async ({ page, morrow }) => {
  await morrow.apply(
    '{kind: object, name: deal, fields: {name: text, end_date: date, amount: decimal, active: boolean}}',
  );
  await morrow.open('/records/deal');
  await page.getByRole('link', { name: 'Import' }).first().click();
  await page.locator('input[type=file]').setInputFiles('../internal/ops/tabular/testdata/contracts.xlsx');
  await page.getByRole('table', { name: 'Problems' }).getByRole('button').click();
  await expect(page.getByRole('table', { name: 'First records' })).toContainText('00042');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('button', { name: 'Import the file' }).click();
  await expect(page.getByText('Imported: 2 created')).toBeVisible();
});

test('a column is loaded into a field of another name', async ({ page, morrow }) => {
  await morrow.apply('{kind: object, name: deal, fields: {name: text, end_date: date}}');
  await morrow.open('/records/_import/deal');
  const buffer = Buffer.from('id,name,"Renews, on"\nd1,Depot,2031-05-04\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'deals.csv', mimeType: 'text/csv', buffer });
  await page.getByLabel('Field for Renews').selectOption('end_date');
  await expect(page.getByRole('table', { name: 'First records' })).toBeVisible();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('button', { name: 'Import the file' }).click();
  await expect(page.getByRole('row', { name: /Depot/ })).toContainText('2031-05-04');
});
