foreach name : ['by_hand', 'components', 'generations', 'inspector', 'structs']
  example = executable(name, name + '.cpp', dependencies: cairn_dep, override_options: language)
  programs += example
  test(name, example, workdir: meson.current_build_dir(), suite: 'examples')
endforeach
