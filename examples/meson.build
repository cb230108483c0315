foreach name : ['by_hand', 'components', 'generations', 'inspector', 'settings_menu', 'structs']
  example = executable(name, name + '.cpp', dependencies: cairn_dep, override_options: language)
  programs += example
  test(name, example, workdir: meson.current_build_dir(), suite: 'examples')
endforeach

if is_variable('cairn_command')
  subdir('game')
endif
