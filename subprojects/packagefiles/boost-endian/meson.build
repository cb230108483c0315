project('boost-endian', 'cpp', version: '1.87.0', license: 'BSL-1.0')

meson.override_dependency(
  'boost-endian',
  declare_dependency(include_directories: 'include', dependencies: dependency('boost-config')),
)
