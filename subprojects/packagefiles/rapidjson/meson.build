project('rapidjson', 'cpp', version: '1.1.0', license: 'MIT')

meson.override_dependency('RapidJSON', declare_dependency(include_directories: 'include'))
