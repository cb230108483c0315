# The in-memory half of zlib, which is all that Cairn uses.
project('zlib', 'c', version: '1.3.2', license: 'Zlib')

sources = files(
  'adler32.c',
  'compress.c',
  'crc32.c',
  'deflate.c',
  'infback.c',
  'inffast.c',
  'inflate.c',
  'inftrees.c',
  'trees.c',
  'uncompr.c',
  'zutil.c',
)
library = static_library(
  'z',
  sources,
  gnu_symbol_visibility: 'hidden',
  override_options: ['unity=off'],
)
meson.override_dependency('zlib', declare_dependency(link_with: library, include_directories: '.'))
