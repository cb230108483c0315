project('utf8proc', 'c', version: '2.11.3', license: ['MIT', 'Unicode-DFS-2015'])

sources = files('utf8proc.c')
library = static_library('utf8proc', sources, c_args: '-DUTF8PROC_STATIC', gnu_symbol_visibility: 'hidden')
meson.override_dependency('libutf8proc', declare_dependency(link_with: library, include_directories: '.'))
