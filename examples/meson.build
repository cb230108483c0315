foreach name : ['by_hand']
  programs += executable(name, name + '.cpp', dependencies: cairn_dep, override_options: language)
endforeach
