# Raw deflate, reading gzip, and the checksums, which is all that Cairn uses.
project('libdeflate', 'c', version: '1.23', license: 'MIT', default_options: ['warning_level=0'])

sources = files(
  'lib/adler32.c',
  'lib/arm/cpu_features.c',
  'lib/crc32.c',
  'lib/deflate_compress.c',
  'lib/deflate_decompress.c',
  'lib/gzip_decompress.c',
  'lib/utils.c',
  'lib/x86/cpu_features.c',
)
library = static_library(
  'deflate',
  sources,
  gnu_symbol_visibility: 'hidden',
  override_options: ['unity=off'],
)
meson.override_dependency('libdeflate', declare_dependency(link_with: library, include_directories: '.'))
