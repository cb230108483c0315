project('boost-config', 'cpp', version: '1.87.0', license: 'BSL-1.0')

meson.override_dependency('boost-config', declare_dependency(include_directories: 'include'))
