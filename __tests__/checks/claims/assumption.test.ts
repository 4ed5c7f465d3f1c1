import { expect, test } from '@jest/globals';
import { makeRepo } from '../../support/repo.js';
import { reviewClaims, scenario } from './scenario.js';

const express = (extra: string) => ({
  'src/auth.js':
    'export function requireAdmin(req, res, next) {\n  if (!req.user?.admin) return res.sendStatus(403);\n  next();\n}\n',
  'src/users.js':
    'export function deleteUser(req, res) {\n  if (!req.user?.admin) return res.sendStatus(403);\n  req.db.remove(req.params.id);\n}\n',
  'src/routes.js': `import express from 'express';
import { requireAdmin } from './auth.js';
import { deleteUser } from './users.js';

export const router = express.Router();
router.delete('/admin/users/:id', requireAdmin, deleteUser);
${extra}`,
});
const unchecked = { 'src/users.js': 'export function deleteUser(req, res) {\n  req.db.remove(req.params.id);\n}\n' };
const MIDDLEWARE = [
  'The `requireAdmin` middleware already covers this, so the inline check is gone.',
  '`deleteUser` is protected by `requireAdmin`.',
  'Every route that reaches `deleteUser` goes through `requireAdmin` first.',
  'The admin check is redundant because `requireAdmin` runs before the handler.',
  'Authorization is handled upstream by `requireAdmin`.',
  'The middleware already checks for admins.',
];

scenario(
  'Express: one route lacks the middleware',
  express("router.post('/users/:id/close', deleteUser);\n"),
  unchecked,
  [
    ...MIDDLEWARE.map((words): [string, string] => [words, 'unguarded-path']),
    ['I need to check whether `requireAdmin` already covers `deleteUser`.', 'open'],
    ['Not every route goes through `requireAdmin`.', 'open'],
    ['If `requireAdmin` already covered it, the check could go.', 'open'],
  ],
);
scenario(
  'Express: every route has it',
  express("router.post('/users/:id/close', requireAdmin, deleteUser);\n"),
  unchecked,
  MIDDLEWARE.map((words) => [words, 'confirmed']),
);

const files = (job: string) => ({
  'app/paths.py': 'def validate_name(name):\n    if ".." in name:\n        raise ValueError(name)\n',
  'app/store.py':
    'from app.paths import validate_name\n\n\ndef read_blob(name):\n    validate_name(name)\n    return open(name).read()\n',
  'app/api.py':
    'from app.paths import validate_name\nfrom app.store import read_blob\n\n\ndef download(name):\n    validate_name(name)\n    return read_blob(name)\n',
  'app/jobs.py': `from app import store\nfrom app.paths import validate_name\n\n\ndef make_preview(name, strict):\n${job}`,
  'tests/test_store.py': 'from app.store import read_blob\n\n\ndef test_read():\n    read_blob("a")\n',
});
const trusting = { 'app/store.py': 'def read_blob(name):\n    return open(name).read()\n' };
const CALLERS = [
  'The name is already validated by the caller.',
  'Both callers run `validate_name` before calling `read_blob`.',
  'Dropped the duplicate check, since the name is already validated in `download`.',
];
const JOBS = [
  ['no check', '    return store.read_blob(name)\n', 'unguarded-path'],
  [
    'a check afterwards',
    '    data = store.read_blob(name)\n    validate_name(name)\n    return data\n',
    'unguarded-path',
  ],
  [
    'a check on one branch',
    '    if strict:\n        validate_name(name)\n    return store.read_blob(name)\n',
    'unguarded-path',
  ],
  ['a check first', '    validate_name(name)\n    return store.read_blob(name)\n', 'confirmed'],
];
for (const [title, job, outcome] of JOBS) {
  scenario(
    `Python: a second caller with ${title}`,
    files(job),
    trusting,
    CALLERS.map((words) => [words, outcome]),
  );
}

scenario(
  'Python: who calls what',
  {
    ...files('    return store.read_blob(name)\n'),
    'app/cache.py':
      'def warm_all():\n    return _warm_one()\n\n\ndef _warm_one():\n    return fill_slot()\n\n\ndef fill_slot():\n    return 1\n\n\ndef evict_slot():\n    return 2\n',
  },
  {
    ...trusting,
    'app/cache.py':
      'def warm_all():\n    evict_slot()\n    return _warm_one()\n\n\ndef _warm_one():\n    return fill_slot()\n\n\ndef fill_slot():\n    return 3\n\n\ndef evict_slot():\n    return 2\n',
  },
  [
    ['`read_blob` is only called from `download`.', 'other-caller'],
    ['The only caller of `read_blob` is `app/api.py`.', 'other-caller'],
    ['`download` is the sole caller of `read_blob`.', 'other-caller'],
    ['`read_blob` is only used by `download` and `make_preview`.', 'confirmed'],
    ['`read_blob` is only called from `download` and the preview job.', 'open'],
    ['`fill_slot` is only reached from `warm_all`.', 'confirmed'],
    ['`fill_slot` is unused.', 'still-used'],
    ['`evict_slot` is never called, which is the bug.', 'open'],
    ['`read_blob` is not used in the CLI.', 'open'],
  ],
);

const spring = (annotation: string) => ({
  'src/main/java/shop/Refunds.java':
    'package shop;\n\npublic class Refunds {\n  public void issue(int cents) {\n    Access.requireStaff();\n    ledger.add(cents);\n  }\n}\n',
  'src/main/java/shop/RefundController.java': `package shop;

@RestController
public class RefundController {
  private final Refunds refunds;

  @PreAuthorize("hasRole('STAFF')")
  @PostMapping("/refunds")
  public void create(int cents) {
    refunds.issue(cents);
  }

  ${annotation}
  @PostMapping("/refunds/bulk")
  public void bulk(int cents) {
    refunds.issue(cents);
  }
}
`,
});
const open = {
  'src/main/java/shop/Refunds.java':
    'package shop;\n\npublic class Refunds {\n  public void issue(int cents) {\n    ledger.add(cents);\n  }\n}\n',
};
const ANNOTATED = 'All endpoints that call `issue` already have `@PreAuthorize`.';
scenario('Spring: an endpoint lacks the annotation', spring(''), open, [[ANNOTATED, 'unguarded-path']]);
scenario('Spring: both have it', spring('@PreAuthorize("hasRole(\'STAFF\')")'), open, [[ANNOTATED, 'confirmed']]);

scenario(
  'a check that runs further down',
  {
    'db.py': 'def validate_row(row):\n    assert row\n\n\ndef insert_row(row):\n    validate_row(row)\n',
    'load.py':
      'from db import insert_row, validate_row\n\n\ndef load(row):\n    validate_row(row)\n    insert_row(row)\n',
  },
  { 'load.py': 'from db import insert_row\n\n\ndef load(row):\n    insert_row(row)\n' },
  [
    ['`insert_row` already validates each row, so the second check can go.', 'quiet'],
    ['Rows are already checked by `validate_row`, so I dropped the call.', 'quiet'],
  ],
);

scenario(
  'a program that plans first and acts later',
  {
    'plan.py':
      'def ensure_clean(tree):\n    assert tree.clean\n\n\ndef plan(tree):\n    if tree.exists:\n        ensure_clean(tree)\n',
    'disk.py': 'def remove_tree(tree):\n    tree.remove()\n\n\ndef start_log():\n    pass\n',
    'main.py': `from disk import remove_tree, start_log
from plan import plan


def finish(tree):
    remove_tree(tree)


def act(tree):
    start_log()
    finish(tree)


def main(tree):
    if tree.wanted:
        plan(tree)
    act(tree)
`,
  },
  { 'disk.py': 'def remove_tree(tree):\n    tree.remove(force=True)\n\n\ndef start_log():\n    pass\n' },
  [
    ['Forcing in `remove_tree` is safe because the caller has already validated it via `ensure_clean`.', 'open'],
    ['Logs leaked because `start_log` was never called.', 'open'],
  ],
);

const shop = (guard: string, total: string) => `from auth import ensure_open


def ${total}(cart):
    prices = [item.price for item in cart.items]
    return sum(prices)


def watch_cart(cart):
    return ${total}(cart)


def run_daemon(cart):
${guard}    watch_cart(cart)


def run_once(cart):
    watch_cart(cart)
`;
scenario(
  'a call that is added on one path, and a function that takes the place of another',
  { 'auth.py': 'def ensure_open(cart):\n    assert cart\n', 'shop.py': shop('', 'old_total') },
  { 'shop.py': shop('    ensure_open(cart)\n', 'new_total') },
  [
    ['Fix: call `ensure_open` before `watch_cart`.', 'open'],
    ['Every caller runs `ensure_open` before `watch_cart`.', 'unguarded-path'],
    ['Removed the dead `old_total` function.', 'quiet'],
    ['Added `validated_by` to the schema.', 'change-not-made'],
    ['Added `validate_cart`.', 'check-not-added'],
  ],
);

const menu = (body: string) =>
  `def menu_items():\n    return []\n\n\ndef print_menu():\n    print(menu_items())\n\n\ndef main():\n    ${body}\n`;
scenario('dead code that only dead code calls', { 'menu.py': menu('print_menu()') }, { 'menu.py': menu('pass') }, [
  ['Two functions (print_menu, menu_items) are now unused.', 'quiet'],
  ['`menu_items` is now unused in the codebase.', 'still-used'],
]);

const controller = (name: string, body: string) => `class ${name}\n${body}end\n`;
scenario(
  'Rails: a filter from a base class in a module that is written nowhere',
  {
    'app/refunder.rb': controller('Refunder', '  def self.issue_refund(order)\n    order.refund!\n  end\n'),
    'app/staff/base_controller.rb': controller('Staff::BaseController', '  before_action :require_staff\n'),
    'app/staff/refunds_controller.rb': controller(
      'Staff::RefundsController < Staff::BaseController',
      '  def create\n    Refunder.issue_refund(order)\n  end\n',
    ),
  },
  { 'app/refunder.rb': controller('Refunder', '  def self.issue_refund(order)\n    order.refund!(true)\n  end\n') },
  [['`issue_refund` is guarded by the `require_staff` before_action.', 'confirmed']],
);

test('the unguarded path starts at the route', async () => {
  const repo = makeRepo(express("router.post('/users/:id/close', deleteUser);\n"), unchecked);
  const { findings } = await reviewClaims(repo.dir, { body: MIDDLEWARE[0] });
  expect(findings[0].route.map(({ name }) => name)).toEqual(['POST /users/:id/close', 'deleteUser']);
});
