project('xxhash', 'cpp', version: '0.8.3', license: 'BSD-2-Clause')

meson.override_dependency('xxhash-headers', declare_dependency(include_directories: '.'))
