executable(
  'fuzzer',
  files('../support/fake_disk.cpp', '../support/files.cpp', 'content.cpp', 'editing.cpp', 'editors_formats.cpp', 'main.cpp', 'packed.cpp', 'schemas.cpp', 'slots.cpp', 'structs.cpp', 'targets.cpp'),
  include_directories: '..',
  cpp_args: ['-DTESTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests'), '-DHAS_JSON=@0@'.format(has_json)],
  link_args: '-fsanitize=fuzzer',
  dependencies: cairn_dep,
  build_by_default: false,
  override_options: language + ['unity=off'],
)
