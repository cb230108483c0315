if is_variable('cairn_command')
  subdir('game')
endif

if not get_option('examples')
  subdir_done()
endif

# They are there to be read and run once, and take half the time to compile so.
unoptimised = language + ['optimization=0']

names = ['by_hand', 'chunked_world', 'components', 'generations', 'inspector', 'rewind', 'settings_menu', 'strategy', 'structs']
if not is_windows and not is_wasm
  names += 'server'
endif

foreach name : names
  example = executable(name, name + '.cpp', dependencies: cairn_dep, override_options: unoptimised)
  programs += example
  test(name, example, workdir: meson.current_build_dir(), suite: 'examples')
endforeach

if has_json
  ldtk_level = executable('ldtk_level', 'ldtk_level.cpp', dependencies: cairn_dep, override_options: unoptimised)
  programs += ldtk_level
  test('ldtk_level', ldtk_level, args: [files('cave.ldtk'), '--is-cave'], suite: 'examples')
endif

foreach name, needed : {'sealed_backend': 'libsodium', 'zstd_backend': 'libzstd'}
  found = dependency(needed, required: false, include_type: 'system')
  if found.found()
    example = executable(name, name + '.cpp', dependencies: [cairn_dep, found], override_options: unoptimised)
    programs += example
    test(name, example, workdir: meson.current_build_dir(), suite: 'examples')
  endif
endforeach
