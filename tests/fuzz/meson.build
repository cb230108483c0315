executable(
  'fuzzer',
  files('../support/files.cpp', '../support/zip.cpp', 'main.cpp'),
  include_directories: '..',
  cpp_args: '-DTESTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests'),
  link_args: '-fsanitize=fuzzer',
  link_with: [fuzz_targets, fake_disk],
  dependencies: cairn_dep,
  build_by_default: false,
  override_options: language,
)
