cli11 = dependency(
  'CLI11',
  required: is_top_level ? not get_option('command').disabled() : get_option('command'),
  allow_fallback: is_top_level or get_option('command').enabled(),
  include_type: 'system',
)
if get_option('command').disabled() or not cli11.found()
  subdir_done()
endif

command_sources = files(
  'build.cpp',
  'change_printer.cpp',
  'check.cpp',
  'config.cpp',
  'conflict_report.cpp',
  'convert.cpp',
  'data_files.cpp',
  'diff.cpp',
  'file_rules.cpp',
  'file_tree.cpp',
  'format.cpp',
  'git_setup.cpp',
  'inside_slot.cpp',
  'inspect.cpp',
  'interruption.cpp',
  'lookup.cpp',
  'main.cpp',
  'merge.cpp',
  'mods.cpp',
  'printing.cpp',
  'query.cpp',
  'salvage.cpp',
  'schemas.cpp',
  'slot_copies.cpp',
  'slot_metadata.cpp',
  'slots.cpp',
  'stats.cpp',
  'streams.cpp',
  'tables.cpp',
  'text_merge.cpp',
  'versions.cpp',
  'words.cpp',
)
cairn_command = executable(
  'cairn',
  command_sources,
  include_directories: private_headers,
  cpp_pch: '../core/precompiled.hpp',
  dependencies: [cairn_dep, cli11, console],
  # CLI11 tells of wrong usage by exceptions.
  override_options: language + ['cpp_eh=default'],
  install: is_installed,
)
programs += cairn_command
meson.override_find_program('cairn', cairn_command)

if is_installed
  install_man('cairn.1')
  install_data('cairn.bash', rename: 'cairn', install_dir: get_option('datadir') / 'bash-completion/completions')
  install_data('../../data/cairn.xsd', install_dir: get_option('datadir') / 'cairn')
endif
