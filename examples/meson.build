if is_variable('cairn_command')
  subdir('game')
endif

if not get_option('examples')
  subdir_done()
endif

foreach name : ['by_hand', 'components', 'generations', 'inspector', 'settings_menu', 'structs']
  example = executable(name, name + '.cpp', dependencies: cairn_dep, override_options: language)
  programs += example
  test(name, example, workdir: meson.current_build_dir(), suite: 'examples')
endforeach

zstd = dependency('libzstd', required: false, include_type: 'system')
if zstd.found()
  example = executable('zstd_backend', 'zstd_backend.cpp', dependencies: [cairn_dep, zstd], override_options: language)
  programs += example
  test('zstd_backend', example, workdir: meson.current_build_dir(), suite: 'examples')
endif
