project('fast_float', 'cpp', version: '8.2.3', license: 'Apache-2.0 OR BSL-1.0 OR MIT')

meson.override_dependency('fast_float', declare_dependency(include_directories: 'include'))
