import { scenario } from './scenario.js';

const text = (extra = '') => `import re

MAX_WIDTH = 80


def old_wrap(text):
    return text[:MAX_WIDTH]


def strip_tags(text):
    return re.sub("<.*?>", "", text)


def count_words(text):
    return len(text.split())
${extra}`;

scenario(
  'a Python change that does part of what is said',
  {
    'blog/text.py': `${text()}\n\ndef legacy_title(text):\n    return text.title()\n`,
    'blog/views.py': `from blog.auth import login_required
from blog.text import old_wrap, strip_tags


def show_post(post):
    return old_wrap(strip_tags(post.body))


def delete_post(post):
    post.delete()


def edit_post(post, body):
    post.body = body
`,
    'blog/auth.py': 'def login_required(view):\n    return view\n',
    'blog/feeds.py': 'def build_feed(posts):\n    return list(posts)\n',
    'scripts/backfill.py': 'print("backfill")\n',
    'tests/test_text.py': 'from blog.text import strip_tags\n',
    'CHANGELOG.md': '# Changes\n',
  },
  {
    'blog/text.py': text(
      '\n\ndef make_slug(text):\n    # TODO: word_limit(text)\n    return "-".join(text.lower().split())\n',
    ),
    'blog/views.py': `from blog.auth import login_required
from blog.text import strip_tags


def show_post(post):
    return strip_tags(post.body)


def delete_post(post):
    post.delete()


@login_required
def edit_post(post, body):
    post.body = body
`,
    'tests/test_text.py':
      'from blog.text import make_slug, strip_tags\n\n\ndef test_slug():\n    assert make_slug("A b") == "a-b"\n',
  },
  [
    ['Added a `make_slug` helper to `blog/text.py`.', 'confirmed'],
    ['Adds make_slug(), which lower-cases titles.', 'confirmed'],
    ['Introduced a `truncate_words` helper for previews.', 'change-not-made'],
    ['I also added `blog/sitemap.py`.', 'change-not-made'],
    ['Added `@login_required` to `edit_post`.', 'confirmed'],
    ['Added the `@login_required` decorator to `delete_post`.', 'check-not-added'],
    ['Added input validation to `build_feed`.', 'check-not-added'],
    ['`count_words` now skips numbers.', 'change-not-made'],
    ['Updated `count_words` to ignore markup.', 'change-not-made'],
    ['Updated `show_post` to return the whole text.', 'confirmed'],
    ['`show_post` now returns the whole text.', 'open'],
    ['Updated `CHANGELOG.md`.', 'change-not-made'],
    ['Removed `legacy_title`.', 'confirmed'],
    ['Removed the now-unused `legacy_title` function.', 'confirmed'],
    ['The `old_wrap` helper has been deleted.', 'change-not-made'],
    ['Removed `old_wrap`.', 'change-not-made'],
    ['`MAX_WIDTH` is gone after a reset.', 'open'],
    ['Removed the `old_wrap` call from `show_post`.', 'confirmed'],
    ['Removed `old_wrap` from `blog/views.py`.', 'confirmed'],
    ['Removed `strip_tags` from `show_post`.', 'change-not-made'],
    ['Dropped the `MAX_WIDTH` constant.', 'change-not-made'],
    ['Deleted `scripts/backfill.py`.', 'change-not-made'],
    ['Renamed `strip_tags` to `remove_markup`.', 'change-not-made'],
    ['Moved `count_words` to `blog/feeds.py`.', 'change-not-made'],
    ['Added a `word_limit` function.', 'change-not-made'],
    ['Added tests for `make_slug`.', 'confirmed'],
    ['Added unit tests for `build_feed`.', 'tests-not-added'],
    ['Added a regression test.', 'confirmed'],
    ["I didn't add `truncate_words`.", 'open'],
    ['We could remove `old_wrap` in a follow-up.', 'open'],
    ['Should I delete `scripts/backfill.py` too?', 'open'],
    ['Removed `MAX_WIDTH` from the previews.', 'open'],
    ['Removed the `strip_tags` workaround.', 'quiet'],
    ['`blog/feeds.py` is untouched.', 'confirmed'],
    ['I did not touch `blog/views.py`.', 'scope-exceeded'],
  ],
);

scenario(
  'a TypeScript rename that misses an aliased import',
  {
    'src/money.ts': 'export function fmtCents(cents: number): string {\n  return (cents / 100).toFixed(2);\n}\n',
    'src/cart.ts':
      "import { fmtCents } from './money';\n\nexport const cartTotal = (cents: number) => fmtCents(cents);\n",
    'src/mail.ts':
      "import { fmtCents as price } from './money';\n\nexport const receipt = (cents: number) => price(cents);\n",
  },
  {
    'src/money.ts': 'export function formatCents(cents: number): string {\n  return (cents / 100).toFixed(2);\n}\n',
    'src/cart.ts':
      "import { formatCents } from './money';\n\nexport const cartTotal = (cents: number) => formatCents(cents);\n",
  },
  [
    ['Renamed `fmtCents` to `formatCents`.', 'confirmed'],
    ['Renamed `fmtCents` → `formatCents` across the codebase.', 'caller-not-updated'],
    ['All call sites have been updated.', 'caller-not-updated'],
    ['Updated every reference to `fmtCents`.', 'caller-not-updated'],
    ['Updated all callers in `src/cart.ts`.', 'quiet'],
    ['Added tests covering the rounding.', 'tests-not-added'],
    ['No tests were added.', 'open'],
  ],
);

const store = (parameters: string) => `package store\n\nfunc Save(${parameters}) error {\n\treturn nil\n}\n`;
const caller = (name: string, args: string) =>
  `package api\n\nimport "example.com/shop/store"\n\n// Save is named here, and "store.Save(id)" is no call.\nfunc ${name}(id string) error {\n\treturn store.Save(${args})\n}\n`;
const goBase = {
  'go.mod': 'module example.com/shop\n',
  'store/store.go': store('id string'),
  'api/create.go': caller('Create', 'id'),
  'api/retry.go': caller('Retry', 'id'),
};
const goHead = { 'store/store.go': store('id string, force bool'), 'api/create.go': caller('Create', 'id, false') };

scenario('a Go parameter that one caller lacks', goBase, goHead, [
  ['All callers of `Save` now pass `force`.', 'caller-not-updated'],
  ['Both call sites were adjusted.', 'caller-not-updated'],
]);

scenario(
  'a Go parameter that every caller passes',
  goBase,
  { ...goHead, 'api/retry.go': caller('Retry', 'id, true') },
  [
    ['All callers of `Save` now pass `force`.', 'confirmed'],
    ['Added a `force` parameter to `Save` and updated all callers.', 'confirmed'],
  ],
);

scenario(
  'a Ruby migration that keeps the old method',
  {
    'lib/digests.rb': 'module Digests\n  def self.weak_sum(data)\n    data.sum\n  end\nend\n',
    'lib/upload.rb': 'class Upload\n  def etag\n    Digests.weak_sum(@data)\n  end\nend\n',
    'lib/export.rb': 'class Export\n  def checksum\n    Digests.weak_sum(@rows)\n  end\nend\n',
  },
  {
    'lib/digests.rb':
      'module Digests\n  def self.weak_sum(data)\n    data.sum\n  end\n\n  def self.strong_sum(data)\n    Digest::SHA256.hexdigest(data)\n  end\nend\n',
    'lib/upload.rb': 'class Upload\n  def etag\n    Digests.strong_sum(@data)\n  end\nend\n',
  },
  [
    ['Migrated all usages of `weak_sum` to `strong_sum`.', 'caller-not-updated'],
    ['Replaced `weak_sum` with `strong_sum` in `Upload#etag`.', 'quiet'],
    ['`Export#checksum` now uses SHA-256.', 'quiet'],
  ],
);

scenario(
  'a Rust fix in a helper, with its test in the same file',
  {
    'src/lib.rs':
      'fn clamp_page(page: u32) -> u32 {\n    page\n}\n\npub fn list_orders(page: u32) -> u32 {\n    clamp_page(page) * 20\n}\n',
  },
  {
    'src/lib.rs':
      'fn clamp_page(page: u32) -> u32 {\n    page.min(100)\n}\n\npub fn list_orders(page: u32) -> u32 {\n    clamp_page(page) * 20\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn caps() {\n        assert_eq!(super::list_orders(500), 2000);\n    }\n}\n',
  },
  [
    ['`list_orders` now stops at page 100.', 'quiet'],
    ['Added a bounds check to `list_orders`.', 'quiet'],
    ['Added a test for `clamp_page`.', 'quiet'],
    ['Includes a regression test.', 'confirmed'],
    ['Test-only change.', 'scope-exceeded'],
    ['No public API changes.', 'confirmed'],
  ],
);

scenario(
  'a check that is added to the type that a function takes',
  {
    'models.py': 'class Signup:\n    email: str\n',
    'api.py': 'from models import Signup\n\n\ndef create_user(form: Signup):\n    return form\n',
  },
  {
    'models.py':
      'class Signup:\n    email: str\n\n    @validator("email")\n    def has_at(cls, value):\n        assert "@" in value\n',
  },
  [
    ['Added input validation to `create_user`.', 'open'],
    ['`create_user` now rejects addresses with no at sign.', 'open'],
  ],
);

scenario(
  'a check that is written and never called, and a constant that is still read',
  { 'users.py': 'MAX_USERS = 5\n\n\ndef create_user(email):\n    return email, MAX_USERS\n' },
  {
    'users.py':
      'def validate_email(email):\n    assert "@" in email\n\n\ndef create_user(email):\n    return email.lower(), MAX_USERS\n',
  },
  [
    ['`create_user` now calls `validate_email` first.', 'check-not-added'],
    ['`MAX_USERS` was unused.', 'still-used'],
  ],
);
