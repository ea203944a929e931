import { expect, expectAccessible, test } from './fixtures';

const project = `
{kind: object, name: deal, fields: {amount: decimal}}
---
{kind: event, name: paid, fields: {amount: decimal}}
---
{kind: action, name: bill, inputs: {amount: decimal}}
---
kind: flow
name: watch
object: deal
trigger: {change: [updated]}
steps:
  - email: {to: a@example.com, subject: "Was \${prior.amount}"}
  - wait: [{name: late, after: 1 day}, {name: payment, event: paid, as: it, then: [{fail: "Paid \${it.amount}"}]}]
`;

test.beforeEach(({ morrow }) => morrow.apply(project));

test('a dry run takes what the record was before, and the data of the event that ends a wait', async ({
  page,
  morrow,
}) => {
  await morrow.api('POST', 'records/deal', { id: 'd1', amount: 5 });
  await morrow.open('/flows/watch');
  await page.getByRole('button', { name: 'Try it' }).click();
  await page.getByLabel('Record', { exact: true }).fill('d1');
  await page.getByText('As if it had just been changed').click();
  await page.getByLabel('Amount').fill('9007199254740993.10');
  await page.getByRole('button', { name: 'Start the dry run' }).click();
  const steps = page.getByRole('list', { name: 'Steps taken' });
  await expect(steps).toContainText('Was 9007199254740993.10');
  await page.getByLabel('As if the wait ended with').selectOption('payment');
  await page.getByLabel('Amount').nth(1).fill('12.50');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Go on' }).click();
  await expect(page.getByRole('region', { name: 'Try it' })).toContainText('Paid 12.50');
  await expect(page.locator('[data-address="/steps/1"]')).toContainText('Ended with payment');
});

test("forms offer a timetable beside a trigger, the views, and an action's inputs", async ({ page, morrow }) => {
  const add = async (kind: string) => {
    await page.locator('[data-slot="/steps/0"]').click();
    await page.getByRole('button', { name: kind }).click();
  };
  await morrow.open('/flows/watch/edit');
  const start = page.locator('[data-address="/trigger"]');
  await start.click();
  await page.getByLabel('Also start on a timetable').check();
  await expect(start).toContainText(/When a deal is updated.*Every 1 day/s);
  await page.getByLabel('Also start on a timetable').uncheck();
  await expect(start).not.toContainText('Every');
  await add('Get records');
  await page.getByLabel('Object').selectOption('morrow.alerts');
  await add('Run an action');
  await page.getByLabel('Action', { exact: true }).selectOption('bill');
  await page.getByLabel('Add to Inputs').selectOption('amount');
  await expect(page.getByRole('textbox', { name: 'amount', exact: true })).toBeFocused();
});

test('a draft outlives the end of a login and a change of environment', async ({ page, morrow, context }) => {
  await morrow.open('/flows/watch/edit');
  await page.getByLabel('Description').fill('Watches deals.');
  await page.getByLabel('Environment').selectOption('sandbox');
  await page.goBack();
  await expect(page.getByLabel('Description')).toHaveValue('Watches deals.');

  const cookies = await context.cookies();
  await context.clearCookies();
  await page.getByLabel('Description').fill('Watches each deal.');
  await expect(page.getByText('Your login has ended')).toBeVisible();
  await context.addCookies(cookies);
  await page.getByRole('button', { name: 'Deploy…' }).click();
  await page.getByRole('button', { name: 'Deploy', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Version 2' })).toBeVisible();
  await expect(page.getByText('Watches each deal.')).toBeVisible();
  await expect(page.getByText('Your login has ended')).toBeHidden();
});

test('a question does not outlive its screen', async ({ page, morrow }) => {
  await morrow.api('POST', 'records/deal', { id: 'd1' });
  await morrow.open('/records/deal');
  await page.getByRole('link', { name: 'd1' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
});
