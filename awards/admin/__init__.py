"""The editors' admin. Other apps extend it through `hooks`, and build their own pages with `pages`.

`config.admin` imports the modules that register pages. They cannot be imported here: Unfold loads every template
library while it is itself being imported, and ours needs `display`.
"""
